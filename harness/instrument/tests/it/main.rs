//! Builds small workspaces with real cargo, with this executable as the wrapper.

mod containers;
mod doctests;
mod ecosystem;
mod extremes;
mod includes;
mod linking;
mod methods;
mod project;
mod rebuilds;
mod scope;
mod traps;

use libtest_mimic::{Arguments, Trial};

macro_rules! trials {
    ($($(#[$attribute:meta])* $module:ident::$test:ident,)*) => {
        vec![$($(#[$attribute])* Trial::test(concat!(stringify!($module), "::", stringify!($test)), || {
            $module::$test();
            Ok(())
        }),)*]
    };
}

fn main() {
    ordcheck_instrument::run_if_wrapper();
    let trials = trials![
        methods::every_method_is_checked_where_the_sites_say_and_keeps_its_result,
        extremes::extremes_find_faults_and_call_what_std_would,
        extremes::plain_values_are_compiled_once_and_unchanged,
        ecosystem::rayon_itertools_and_indexmap_are_checked_at_the_callers_line,
        doctests::findings_name_the_lines_of_the_documentation,
        traps::only_calls_that_are_safe_to_rename_are_renamed,
        traps::warnings_panics_and_errors_show_the_real_source,
        scope::dependencies_and_build_scripts_are_checked_on_request,
        #[cfg(unix)]
        rebuilds::edits_ask_rustc_only_what_may_have_changed,
        linking::a_library_for_c_without_std_still_links,
        linking::two_dylibs_still_link,
        linking::a_crate_that_only_the_facades_break_is_built_without_them,
        #[cfg(unix)]
        includes::every_way_to_include_a_file_is_checked_or_counted,
        containers::the_facades_types_are_stds_in_all_that_a_program_can_see,
        containers::every_order_comes_from_the_seed_and_is_one_that_std_could_give,
        containers::faulty_hash_keys_are_found_and_lawful_ones_are_not,
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}
