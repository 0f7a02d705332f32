//! Weights that a program can list and vary.

pub(crate) trait Tunable {
    /// Visits each number, with its name. `name` is that of the whole.
    fn for_each(&mut self, name: &str, visit: &mut dyn FnMut(&str, &mut f64));
}

impl Tunable for f64 {
    fn for_each(&mut self, name: &str, visit: &mut dyn FnMut(&str, &mut f64)) {
        visit(name, self);
    }
}

impl<const N: usize> Tunable for [f64; N] {
    fn for_each(&mut self, name: &str, visit: &mut dyn FnMut(&str, &mut f64)) {
        for (index, weight) in self.iter_mut().enumerate() {
            visit(&format!("{name}[{index}]"), weight);
        }
    }
}

/// Declares a [`Tunable`] struct, whose fields its game's modules can read.
macro_rules! tunable {
    ($(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }) => {
        $(#[$doc])*
        #[derive(Debug)]
        pub(crate) struct $name {
            $($(#[$field_doc])* pub(super) $field: $type,)*
        }

        impl $crate::strategy::tunable::Tunable for $name {
            fn for_each(&mut self, _: &str, visit: &mut dyn FnMut(&str, &mut f64)) {
                $(self.$field.for_each(stringify!($field), visit);)*
            }
        }
    };
}
pub(super) use tunable;
