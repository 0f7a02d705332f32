//! Weights that a program can list and vary.

pub(crate) trait Tunable {
    fn for_each(&mut self, visit: &mut dyn FnMut(&mut f64));

    fn values(&mut self) -> Vec<f64> {
        let mut values = Vec::new();
        self.for_each(&mut |value| values.push(*value));
        values
    }

    fn set_values(&mut self, values: &mut dyn Iterator<Item = f64>) {
        self.for_each(&mut |weight| *weight = values.next().expect("each weight has a value"));
    }
}

impl Tunable for f64 {
    fn for_each(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        visit(self);
    }
}

impl<T: Tunable, const N: usize> Tunable for [T; N] {
    fn for_each(&mut self, visit: &mut dyn FnMut(&mut f64)) {
        self.iter_mut().for_each(|weight| weight.for_each(visit));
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
            fn for_each(&mut self, visit: &mut dyn FnMut(&mut f64)) {
                $(self.$field.for_each(visit);)*
            }
        }
    };
}
pub(super) use tunable;
