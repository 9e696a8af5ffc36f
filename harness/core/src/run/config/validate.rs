//! Rules that span several keys.

use super::{Generator, Instrument, Origin, Pattern, Placeholder, Template};
use crate::report::{Allow, Diagnostic};

type Checked = Result<(), Diagnostic>;

pub(super) fn generators(generators: &[Generator]) -> Checked {
    let mut names = std::collections::HashSet::new();
    for generator in generators {
        name(&generator.name, &generator.origin, "name")?;
        // Names become folders, and some file systems ignore case.
        if !names.insert(generator.name.to_lowercase()) {
            let message = format!("two generators are named `{}`", generator.name);
            return Err(generator.origin.error("name", message).help("give each its own name"));
        }
        for variant in generator.variants.keys() {
            name(variant, &generator.origin, &format!("variant.{variant}"))?;
        }
        program(generator)?;
        lists(generator)?;
        variables(generator)?;
        placeholders(generator)?;
        random(generator)?;
    }
    Ok(())
}

pub(super) fn allow(allow: &Allow, origin: &Origin) -> Checked {
    if allow.file.trim().is_empty() || allow.file.contains(['*', '\n']) {
        let help = "name one file, or a folder to cover all that is in it";
        return Err(origin.error("file", format!("`{}` is not a path", allow.file)).help(help));
    }
    if let Some((file, line)) = allow.file.split_once(':').filter(|(file, _)| file.len() > 1) {
        let line = line.split(':').next().unwrap_or(line);
        let help = format!("write `file = \"{file}\"` and `line = {line}`");
        return Err(origin.error("file", "the line is a key of its own").help(help));
    }
    Ok(())
}

fn name(name: &str, origin: &Origin, key: &str) -> Checked {
    // An accent may be a character of its own, which is not alphanumeric.
    let is_foreign = |c: char| !c.is_ascii() && !c.is_control() && !c.is_whitespace();
    let fits = |c: char| c.is_ascii_alphanumeric() || "_-.+ ".contains(c) || is_foreign(c);
    let has_room = (1..=100).contains(&name.len());
    if !has_room || name.starts_with(['.', '-', ' ']) || !name.chars().all(fits) {
        let help = "a name becomes a file name: use up to 100 letters, digits, `_`, `-`, `.` and `+`, \
                    and start with a letter or a digit";
        let message = format!("`{}` cannot be a name", name.escape_debug());
        return Err(origin.error(key, message).help(help));
    }
    Ok(())
}

fn program(generator: &Generator) -> Checked {
    let help = "`package` names a cargo package to build; `command` runs any other program";
    let refuse = |key: &str, message: &str| Err(generator.origin.error(key, message).help(help));
    let cargo_keys = [
        ("bin", generator.bin.is_some()),
        ("example", generator.example.is_some()),
        ("build-script", generator.build_script),
        ("features", !generator.features.is_empty()),
        ("default-features", generator.default_features.is_some()),
        ("manifest-path", generator.manifest_path.is_some()),
        ("instrument", generator.instrument.is_some_and(|scope| scope != Instrument::None)),
    ];
    let cargo_key = cargo_keys.into_iter().find_map(|(key, is_given)| is_given.then_some(key));
    match (&generator.package, &generator.command, cargo_key) {
        (Some(_), Some(_), _) => {
            refuse("command", "a generator has `package` or `command`, not both")
        }
        (Some(_), None, _) => cargo_target(generator),
        (None, Some(_), Some(key)) => refuse(key, &format!("`{key}` needs `package`")),
        (None, Some(_), None) => Ok(()),
        (None, None, _) => {
            refuse("name", &format!("`{}` needs `package` or `command`", generator.name))
        }
    }
}

fn cargo_target(generator: &Generator) -> Checked {
    let (origin, profile) = (&generator.origin, generator.profile());
    let targets = [generator.bin.is_some(), generator.example.is_some(), generator.build_script];
    if targets.into_iter().filter(|&given| given).count() > 1 {
        let key = if generator.build_script { "build-script" } else { "example" };
        let message = "a generator is one of `bin`, `example` and `build-script`";
        return Err(origin.error(key, message).help("write a `[[generator]]` for each"));
    }
    if profile.is_empty() || !profile.chars().all(|c| c.is_alphanumeric() || "_-".contains(c)) {
        let message = format!("`{profile}` cannot be the name of a cargo profile");
        return Err(origin.error("profile", message).help("write it like `profile = \"dev\"`"));
    }
    Ok(())
}

fn lists(generator: &Generator) -> Checked {
    let origin = &generator.origin;
    let random = generator.random.as_ref().and_then(|random| random.command.as_ref());
    let mut lengths = vec![
        ("command".to_owned(), generator.command.as_ref().map(Vec::len)),
        ("prepare".to_owned(), generator.prepare.as_ref().map(Vec::len)),
        ("inputs".to_owned(), generator.inputs.as_ref().map(Vec::len)),
        ("modes".to_owned(), generator.modes.as_ref().map(Vec::len)),
        ("random.command".to_owned(), random.map(Vec::len)),
    ];
    for (mode, changes) in &generator.overrides {
        lengths.push((format!("override.{mode}.command"), changes.command.as_ref().map(Vec::len)));
    }
    if let Some((key, _)) = lengths.iter().find(|(_, length)| *length == Some(0)) {
        let message = format!("`{key}` is empty, so nothing would run");
        return Err(origin.error(key, message).help("fill it in, or leave the key out"));
    }
    let larger = if generator.seeds() > generator.repeat() { "seeds" } else { "repeat" };
    generator.verify_runs(generator.seeds()).map_err(|message| origin.error(larger, message))?;
    for pattern in generator.per_input.keys() {
        Pattern::new(pattern)
            .map_err(|message| origin.error(&format!("per-input.{pattern}"), message))?;
    }
    Ok(())
}

fn variables(generator: &Generator) -> Checked {
    let overrides =
        generator.overrides.iter().map(|(mode, it)| (format!("override.{mode}."), &it.env));
    let variants =
        generator.variants.iter().map(|(name, it)| (format!("variant.{name}."), &it.env));
    let per_input =
        generator.per_input.iter().map(|(pattern, it)| (format!("per-input.{pattern}."), &it.env));
    let own = std::iter::once((String::new(), &generator.env));
    for (table, env) in own.chain(overrides).chain(variants).chain(per_input) {
        if let Some(name) = env.keys().find(|name| name.is_empty() || name.contains(['=', '\0'])) {
            let message = format!("`{}` cannot be a variable's name", name.escape_debug());
            let error = generator.origin.error(&format!("{table}env.{name}"), message);
            return Err(error.help("write it like `env.NAME = \"value\"`"));
        }
    }
    Ok(())
}

fn placeholders(generator: &Generator) -> Checked {
    let has_inputs = generator.inputs.is_some() || generator.random.is_some();
    for (key, template) in generator.templates() {
        let refuse = |placeholder: Placeholder, help: &str| {
            let error =
                || generator.origin.error(&key, format!("`{placeholder}` has no value here"));
            if template.uses(placeholder) { Err(error().help(help)) } else { Ok(()) }
        };
        let seed_help = "it belongs in `random`; the shuffle seed is in `ORDCHECK_SHUFFLE_SEED`";
        refuse(Placeholder::Seed, seed_help)?;
        for placeholder in Placeholder::OF_INPUT.into_iter().filter(|_| !has_inputs) {
            refuse(placeholder, "add a line such as `inputs = [\"inputs/*.json\"]`")?;
        }
        if generator.variants.is_empty() {
            refuse(Placeholder::Variant, "add a line such as `variant.NAME.args = [\"--flag\"]`")?;
        }
        if key == "stdin" || (key.ends_with("golden") && !key.contains("env.")) {
            refuse(Placeholder::Out, "`{out}` is emptied before each run")?;
        }
    }
    Ok(())
}

fn random(generator: &Generator) -> Checked {
    let Some(random) = &generator.random else { return Ok(()) };
    let error = |message: &str| {
        let help = "write it like `random.command = [\"./make-input\", \"{seed}\"]`";
        Err(generator.origin.error("random", message).help(help))
    };
    let words: Vec<&Template> = random.command.iter().flatten().chain(&random.args).collect();
    let others =
        || Placeholder::OF_INPUT.into_iter().chain([Placeholder::Out, Placeholder::Variant]);
    let names_a_target = random.bin.is_some() || random.example.is_some();
    if !words.iter().any(|word| word.uses(Placeholder::Seed)) {
        error("`random` is never given `{seed}`, so every input would be the same")
    } else if words.iter().any(|word| others().any(|other| word.uses(other))) {
        error("`random` prints its input, and takes no placeholder but `{seed}`")
    } else if random.command.is_some() && (names_a_target || random.package.is_some()) {
        error("`random` has a `command` or a cargo target, not both")
    } else if random.command.is_none() && random.package.is_none() && generator.package.is_none() {
        error("`random` needs `command` or `package`")
    } else if random.extension.as_ref().is_some_and(|extension| extension.contains(['/', '\\'])) {
        error("`random.extension` cannot hold a folder")
    } else {
        Ok(())
    }
}
