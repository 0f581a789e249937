//! The ops of the `builtin` dialect, as structs like those of a generated one.

use crate::context::dialect::OpShape;
use crate::define::builtin::{CAST, MODULE};
use crate::typed::fill::Fill;
use crate::typed::recipe::{Part, Recipe};
use crate::typed::{cast, read};
use crate::{Block, Build, Builder, Ir, Op, Region, Result, Type, TypedOp, Value};

/// `builtin.module`, which holds ops and is a table of their symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModuleOp(Op);

impl ModuleOp {
    /// Starts a module with one empty block.
    pub fn builder<'a>() -> ModuleOpBuilder<'a> {
        ModuleOpBuilder(Recipe::new([])).body_with(|_, _| Ok(()))
    }

    /// Its one region.
    pub fn body_region(self, ir: &Ir<'_>) -> Region {
        read::region(ir, self.0, 0)
    }

    /// The block that holds its ops.
    ///
    /// # Panics
    /// If it has none, as no valid module does.
    pub fn body(self, ir: &Ir<'_>) -> Block {
        self.body_region(ir).entry(ir).expect("a valid module has a block")
    }

    /// Its name as a symbol.
    pub fn sym_name<'ctx>(self, ir: &Ir<'ctx>) -> Option<&'ctx str> {
        read::attr(ir, self.0, 0)
    }

    /// `public`, `private` or `nested`.
    pub fn sym_visibility<'ctx>(self, ir: &Ir<'ctx>) -> Option<&'ctx str> {
        read::attr(ir, self.0, 1)
    }
}

/// Builds a [`ModuleOp`]. End with [`Build::insert`] or [`Build::build`].
#[derive(Debug)]
#[must_use]
pub struct ModuleOpBuilder<'a>(Recipe<'a>);

impl<'a> ModuleOpBuilder<'a> {
    /// Gives the attribute `sym_name`, which otherwise is absent.
    pub fn sym_name(self, name: impl Into<Option<&'a str>>) -> Self {
        Self(self.0.with(Part::text(0, name)))
    }

    /// Gives the attribute `sym_visibility`, which otherwise is absent.
    pub fn sym_visibility(self, visibility: impl Into<Option<&'a str>>) -> Self {
        Self(self.0.with(Part::text(1, visibility)))
    }

    /// Has `fill` build the ops of the module. It is given no arguments.
    pub fn body_with<T>(
        self,
        fill: impl FnOnce(&mut Builder<'_, '_>, &[Value]) -> Result<T> + 'a,
    ) -> Self {
        Self(self.0.filled(Fill::new(0, fill)))
    }
}

/// `builtin.unrealized_conversion_cast`, which stands between two systems of types until one is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct UnrealizedConversionCastOp(Op);

impl UnrealizedConversionCastOp {
    /// Starts a cast of `inputs` to values of the types `outputs`.
    pub fn builder<'a>(
        inputs: &'a [Value],
        outputs: &'a [Type],
    ) -> UnrealizedConversionCastOpBuilder<'a> {
        let parts = [Part::operands(0, inputs), Part::results(0, outputs)];
        UnrealizedConversionCastOpBuilder(Recipe::new(parts))
    }

    /// The values that are cast.
    pub fn inputs<'a>(self, ir: &'a Ir<'_>) -> &'a [Value] {
        self.0.operands(ir)
    }

    /// What they become.
    pub fn outputs<'a>(self, ir: &'a Ir<'_>) -> &'a [Value] {
        self.0.results(ir)
    }
}

/// Builds an [`UnrealizedConversionCastOp`]. End with [`Build::insert`] or [`Build::build`].
#[derive(Debug)]
#[must_use]
pub struct UnrealizedConversionCastOpBuilder<'a>(Recipe<'a>);

macro_rules! describe {
    ($($op:ident, $builder:ident: $def:ident;)*) => {$(
        impl TypedOp for $op {
            const DEF: Option<&'static OpShape> = Some(&$def.shape);

            fn from_op(ir: &Ir<'_>, op: Op) -> Option<Self> {
                cast(ir, op, Self)
            }

            fn as_op(self) -> Op {
                self.0
            }
        }

        impl<'a> Build<'a> for $builder<'a> {
            type Op = $op;

            fn recipe(&mut self) -> &mut Recipe<'a> {
                &mut self.0
            }
        }
    )*};
}

describe! {
    ModuleOp, ModuleOpBuilder: MODULE;
    UnrealizedConversionCastOp, UnrealizedConversionCastOpBuilder: CAST;
}
