//! A type as source code or `type_name` spells it.

use syn::ext::IdentExt;
use syn::{GenericArgument, PathArguments, Type};

/// References are left out, since they compare as their targets do.
#[derive(Clone, Debug)]
pub(super) enum Written {
    Named {
        path: Vec<String>,
        arguments: Vec<Written>,
    },
    Tuple(Vec<Written>),
    /// A slice or an array.
    List(Box<Written>),
    /// A pointer, which compares by its address.
    Address,
    Unknown,
}

impl Written {
    pub(super) fn of_type_name(name: &str) -> Self {
        let parsed = syn::parse_str(&name.replace("::{{closure}}", ""));
        parsed.as_ref().map_or(Written::Unknown, Written::of)
    }

    pub(super) fn of(written: &Type) -> Self {
        match written {
            Type::Reference(it) => Written::of(&it.elem),
            Type::Paren(it) => Written::of(&it.elem),
            Type::Array(it) => Written::List(Written::of(&it.elem).into()),
            Type::Slice(it) => Written::List(Written::of(&it.elem).into()),
            Type::Tuple(it) => Written::Tuple(it.elems.iter().map(Written::of).collect()),
            Type::Ptr(_) | Type::FnPtr(_) => Written::Address,
            Type::Path(it) if it.qself.is_none() => Written::of_path(&it.path),
            _ => Written::Unknown,
        }
    }

    pub(super) fn of_path(path: &syn::Path) -> Self {
        let argument = |argument: &GenericArgument| match argument {
            GenericArgument::Lifetime(_) => None,
            GenericArgument::Type(written) => Some(Written::of(written)),
            _ => Some(Written::Unknown),
        };
        let arguments = match path.segments.last().map(|last| &last.arguments) {
            Some(PathArguments::AngleBracketed(it)) => {
                it.args.iter().filter_map(argument).collect()
            }
            _ => Vec::new(),
        };
        Written::Named { path: path.segments.iter().map(|it| name(&it.ident)).collect(), arguments }
    }

    /// The last part of its path.
    pub(super) fn name(&self) -> Option<&str> {
        let Written::Named { path, .. } = self else { return None };
        path.last().map(String::as_str)
    }
}

pub(super) fn name(ident: &syn::Ident) -> String {
    ident.unraw().to_string()
}
