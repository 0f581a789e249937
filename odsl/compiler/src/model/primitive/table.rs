//! The runtime's functions that plans call, in one table.
//!
//! A row reads `Variant "name" topic::function[ambient](parameters) -> result;`, or has
//! `receiver.method` for the function. It has a name if definitions can call it, and rows that share
//! a name differ in their first parameter. `try` marks one that returns a `Result`. The receiver and
//! the ambient argument, which comes before the others, are among those that the function's
//! [`Role`](crate::model::plan::Role) provides:
//!
//! | Word | Is |
//! |---|---|
//! | `cx`, `ctx` | the hook's context, and the `Context` behind it |
//! | `parser`, `printer` | the parser or printer of types and attributes, or of ops, which derefs to it |
//! | `op_parser`, `op_printer` | the parser or printer of ops |
//! | `draft`, `params` | the op, or the type or attribute, under construction |
//! | `names`, `effects` | what the hooks of those names add to |

/// Hands the table to the macro `$callback`.
macro_rules! with_primitives {
    ($callback:ident) => {
        $callback! {
            // Integers. Overflow and division by zero fail, and `?` on either side gives `?`.
            Add ints::add(Int, Int) -> try Int;
            Subtract ints::subtract(Int, Int) -> try Int;
            Multiply ints::multiply(Int, Int) -> try Int;
            Divide ints::divide(Int, Int) -> try Int;
            Remainder ints::remainder(Int, Int) -> try Int;
            ShiftLeft ints::shift_left(Int, Int) -> try Int;
            ShiftRight ints::shift_right(Int, Int) -> try Int;
            BitAnd ints::bit_and(Int, Int) -> Int;
            BitOr ints::bit_or(Int, Int) -> Int;
            BitXor ints::bit_xor(Int, Int) -> Int;
            /// Whether two sizes are equal, or either is `?`.
            Compatible "compatible" ints::compatible(Int, Int) -> Bool;
            /// The first size that is not `?`, or `?`.
            FirstKnown "first_known" ints::first_known([Int]) -> Int;
            /// The sum of the items.
            Sum "sum" ints::sum[cx]([Int]) -> try Int;
            /// For each item, the sum of those before it.
            SumsBefore "sums_before" ints::sums_before[cx]([Int]) -> try [Int];
            /// The product of the items.
            Product "product" ints::product[cx]([Int]) -> try Int;
            /// The quotient, rounded down.
            FloorDiv "floordiv" ints::floor_div(Int, Int) -> try Int;
            /// The quotient, rounded up.
            CeilDiv "ceildiv" ints::ceil_div(Int, Int) -> try Int;
            /// The remainder by a positive number. It is never negative.
            Modulo "mod" ints::modulo(Int, Int) -> try Int;
            /// The items in ascending order.
            Sorted "sorted" ints::sorted[cx]([Int]) -> [Int];
            // The number, if it is a value of the enum.
            CaseOf ints::case_of(Enum, Int) -> {Int};
            // The keywords of an enum's value, for messages.
            CaseName show::case_name[cx](Enum, Int) -> Str;

            // Integers of any size, and floats in their own types. The strings are operators.

            Widen numbers::widen[cx](Int) -> BigInt;
            // For a literal above the largest `int`.
            Unsigned numbers::unsigned[cx](Int) -> BigInt;
            Narrow numbers::narrow[cx](BigInt) -> try Int;
            NarrowIfSmall numbers::narrow_if_small(BigInt) -> {Int};
            BigArithmetic numbers::integers[cx](BigInt, Str, BigInt) -> try BigInt;
            PlainFloat numbers::plain(Float) -> ApFloat;
            ToFloat numbers::to_float(ApFloat) -> Float;
            FloatArithmetic numbers::floats(ApFloat, Str, ApFloat) -> try ApFloat;
            /// The nearest value of a float type.
            Rounded "rounded" numbers::rounded[cx](ApFloat, Type) -> try ApFloat;
            /// Whether it is not a number.
            IsNan "is_nan" numbers::is_nan(ApFloat) -> Bool;
            /// The nearest value of a float type.
            IntRounded "rounded" exact::int_rounded[cx](BigInt, Type) -> try ApFloat;
            /// The quotient, rounded down.
            BigFloorDiv "floordiv" exact::floor_div[cx](BigInt, BigInt) -> try BigInt;
            /// The quotient, rounded up.
            BigCeilDiv "ceildiv" exact::ceil_div[cx](BigInt, BigInt) -> try BigInt;
            /// The bits that its magnitude takes.
            BitLength "bit_length" exact::bit_length(BigInt) -> Int;
            /// The ones in its magnitude.
            CountOnes "count_ones" exact::count_ones(BigInt) -> Int;
            /// The width of a type's elements. For `index` it is 64, or 32 while a meaning is tried at that.
            Bits "bits" exact::bits[cx](Type) -> try Int;
            /// Whether so many bits hold the number as a signed one.
            FitsSigned "fits_signed" exact::fits_signed[cx](BigInt, Type) -> try Bool;
            /// Whether so many bits hold the number as an unsigned one.
            FitsUnsigned "fits_unsigned" exact::fits_unsigned[cx](BigInt, Type) -> try Bool;
            /// Its lowest bits, read as a signed number.
            WrapSigned "wrap_signed" exact::wrap_signed[cx](BigInt, Type) -> try BigInt;
            /// Its lowest bits, read as an unsigned number.
            WrapUnsigned "wrap_unsigned" exact::wrap_unsigned[cx](BigInt, Type) -> try BigInt;
            Negated exact::negated(ApFloat) -> ApFloat;
            /// Whether its sign bit is set.
            IsNegative "is_negative" exact::is_negative(ApFloat) -> Bool;
            /// Whether it is an infinity.
            IsInfinite "is_infinite" exact::is_infinite(ApFloat) -> Bool;
            /// A finite float without its fraction.
            Truncated "truncated" exact::truncated[cx](ApFloat) -> try BigInt;
            /// A whole number: `"down"`, `"up"`, toward `"zero"`, or the nearest with ties `"away"` or to `"even"`.
            Integral "integral" exact::integral(ApFloat, Str) -> try ApFloat;
            /// The square root, rounded once.
            Sqrt "sqrt" exact::sqrt(ApFloat) -> ApFloat;
            /// `a * b + c`, rounded once.
            Fma "fma" exact::fma(ApFloat, ApFloat, ApFloat) -> ApFloat;
            /// A function of C's `math.h` such as `"sin"`, or `"rsqrt"` or `"sigmoid"`. It fails unless the rounding is beyond doubt.
            Elementary "elementary" exact::elementary(Str, [ApFloat]) -> try ApFloat;
            /// The encoding of a float.
            ToBits "to_bits" exact::to_bits[cx](ApFloat) -> BigInt;
            /// The float with this encoding.
            FromBits "from_bits" exact::from_bits[cx](BigInt, Type) -> try ApFloat;

            // Lists and optionals. What makes a list charges its length to the budget.
            /// The number of items.
            Len "len" lists::len([T]) -> Int;
            // The string names the list in the message.
            Item lists::item[cx]([T], Int, Str) -> try T;
            Slice lists::slice[cx]([T], Int, Int) -> try [T];
            Concat lists::concat[cx]([T], [T]) -> try [T];
            Contains lists::contains[cx]([T], T) -> Bool;
            Range lists::range[cx](Int, Int) -> try [Int];
            /// The first item.
            First "first" lists::first[cx]([T]) -> try T;
            /// The last item.
            Last "last" lists::last[cx]([T]) -> try T;
            /// The position of the first item that equals the value.
            IndexOf "index_of" lists::index_of[cx]([T], T) -> {Int};
            /// Whether no two items are equal.
            Distinct "distinct" lists::distinct[cx]([T]) -> try Bool;
            /// The items from last to first.
            Reversed "reversed" lists::reversed[cx]([T]) -> try [T];
            /// A list of that many copies of the value.
            Repeat "repeat" lists::repeat[cx](T, Int) -> try [T];
            /// The items of all the lists, in order.
            Flatten "flatten" lists::flatten[cx]([[T]]) -> try [T];
            /// Pairs of items at the same position, as many as the shorter list has.
            Zip "zip" lists::zip[cx]([T], [U]) -> try [(T, U)];
            /// Each item after its position.
            Enumerate "enumerate" lists::enumerate[cx]([T]) -> try [(Int, T)];
            // The string names the optional in the message.
            Required lists::required[cx]({T}, Str) -> try T;
            // No item or one.
            Listed lists::listed[cx]({T}) -> [T];

            // Strings.

            /// The number of bytes.
            StrLen "len" strings::len[cx](Str) -> Int;
            StrSlice strings::slice[cx](Str, Int, Int) -> try Str;
            /// Whether the first string begins with the second.
            StartsWith "starts_with" strings::starts_with(Str, Str) -> Bool;
            /// Whether the first string ends in the second.
            EndsWith "ends_with" strings::ends_with(Str, Str) -> Bool;
            /// Whether the second string stands anywhere in the first.
            HasSubstring "has_substring" strings::has_substring(Str, Str) -> Bool;
            /// The parts of the first string between the places where the second stands.
            Split "split" strings::split[cx](Str, Str) -> try [Str];
            /// The strings of the list, with the other between them.
            Join "join" strings::join[cx]([Str], Str) -> try Str;
            /// The strings in the order of their bytes.
            SortedStrs "sorted" strings::sorted[cx]([Str]) -> [Str];
            /// The number that a string spells in decimal.
            ParseInt "parse_int" strings::parse_int(Str) -> {Int};

            // Types.
            /// Whether it is an integer type of any signedness; `index` is not.
            IsInteger "is_integer" types::is_integer(Type) -> Bool;
            /// Whether it is a signed integer type, such as `si8`.
            IsSigned "is_signed" types::is_signed(Type) -> Bool;
            /// Whether it is an unsigned integer type, such as `ui8`.
            IsUnsigned "is_unsigned" types::is_unsigned(Type) -> Bool;
            /// Whether it is an integer type with no sign, such as `i8`.
            IsSignless "is_signless" types::is_signless(Type) -> Bool;
            /// Whether it is a floating-point type.
            IsFloat "is_float" types::is_float(Type) -> Bool;
            /// Whether it is a vector.
            IsVector "is_vector" types::is_vector[cx](Type) -> Bool;
            /// Whether it is a tensor, ranked or not.
            IsTensor "is_tensor" types::is_tensor[cx](Type) -> Bool;
            /// Whether it is a memref, ranked or not.
            IsMemRef "is_memref" types::is_memref[cx](Type) -> Bool;
            /// Whether it is a complex type.
            IsComplex "is_complex" types::is_complex[cx](Type) -> Bool;
            /// Whether it is a tuple.
            IsTuple "is_tuple" types::is_tuple[cx](Type) -> Bool;
            /// Whether it is a function type.
            IsFunction "is_function" types::is_function[cx](Type) -> Bool;
            /// Whether it is a vector, a tensor, a memref or a `Shaped` type of a dialect.
            IsShaped "is_shaped" types::is_shaped[cx](Type) -> Bool;
            /// Whether it is shaped and has a rank.
            IsRanked "is_ranked" types::is_ranked[cx](Type) -> Bool;
            /// Whether it is a vector with a scalable dimension.
            IsScalable "is_scalable" types::is_scalable[cx](Type) -> Bool;
            /// The bits of an integer or floating-point type.
            Width "width" types::width[cx](Type) -> try Int;
            /// The sizes of a ranked type.
            Shape "shape" types::shape[cx](Type) -> try [Int];
            /// The number of dimensions of a ranked type.
            Rank "rank" types::rank[cx](Type) -> try Int;
            /// One size of a ranked type.
            Dim "dim" types::dim[cx](Type, Int) -> try Int;
            /// The element type of a shaped type; any other type is its own.
            Element "element" types::element[cx](Type) -> Type;
            /// The type of the two parts of a complex type.
            Part "complex_part" types::part[cx](Type) -> try Type;
            /// For each dimension of a vector, whether it is scalable.
            ScalableDims "scalable_dims" types::scalable_dims[cx](Type) -> try [Bool];
            /// The encoding of a ranked tensor.
            Encoding "encoding" types::encoding[cx](Type) -> {Attr};
            /// The layout of a ranked memref, unless it is the identity.
            Layout "layout" maps::layout[cx](Type) -> {Attr};
            /// The layout of a ranked memref as an affine map.
            LayoutMap "layout_map" maps::layout_map[cx](Type) -> try Map;
            /// The memory space of a memref, unless it is the default one.
            MemorySpace "memory_space" maps::memory_space[cx](Type) -> {Attr};
            /// The strides and the offset of a ranked memref whose layout is strided.
            Strides "strides_and_offset" maps::strides_and_offset[cx](Type) -> {([Int], Int)};
            /// The inputs of a function type.
            Inputs "inputs" types::inputs[cx](Type) -> try [Type];
            /// The results of a function type.
            Outputs "results" types::outputs[cx](Type) -> try [Type];
            /// The members of a tuple.
            Members "members" types::members[cx](Type) -> try [Type];
            /// A type and all those inside it, each once.
            NestedTypes "nested_types" types::nested_types[cx](Type) -> try [Type];
            /// The same container with another element type; for a scalar, that type itself.
            WithElement "with_element" types::with_element[cx](Type, Type) -> try Type;
            /// The same container with another shape.
            WithShape "with_shape" types::with_shape[cx](Type, [Int]) -> try Type;
            /// The signless integer type of a width.
            IntegerType "integer_type" types::integer_type[cx](Int) -> try Type;
            /// A vector from its shape, its element type and, if any is, which sizes are scalable.
            VectorType "vector_type" types::vector_type[cx]([Int], Type, [Bool]) -> try Type;
            /// A tensor from its shape (absent if unranked), element type and encoding.
            TensorType "tensor_type" types::tensor_type[cx]({[Int]}, Type, {Attr}) -> try Type;
            /// A memref from its shape (absent if unranked), element type, layout and memory space.
            MemRefType "memref_type" types::memref_type[cx]({[Int]}, Type, {Attr}, {Attr}) -> try Type;
            ComplexType types::complex_type[cx](Type) -> try Type;
            /// A tuple from its members.
            TupleType "tuple_type" types::tuple_type[cx]([Type]) -> try Type;
            /// A function type from its inputs and results.
            FunctionType "function_type" types::function_type[cx]([Type], [Type]) -> try Type;
            /// The builtin type that MLIR text spells.
            ParseType "parse_type" types::parse_type[cx](Str) -> try Type;
            // The same, of a literal. It is read once in each context.
            PooledType types::pooled_type[cx](Key) -> try Type;
            // By full name and parameters; absent ones take their defaults.
            DefinedType types::defined_type[cx](Key, [{Attr}]) -> try Type;
            TypeIs types::type_is[cx](Type, Key) -> Bool;
            TypeHasTrait types::type_has_trait[cx](Type, Key) -> try Bool;
            // Gives the default of an absent parameter that has one.
            TypeParam types::type_param[cx](Type, Int) -> {Attr};

            // Attributes.
            IsStored attrs::is_stored[cx](Attr, Storage) -> Bool;
            /// Whether it is an integer attribute of any type, `true` and `false` included.
            IsIntAttr "is_int_attr" attrs::is_int_attr[cx](Attr) -> Bool;
            /// Whether it is a floating-point attribute.
            IsFloatAttr "is_float_attr" attrs::is_float_attr[cx](Attr) -> Bool;
            /// Whether it is dense, sparse or resource data of a shaped type.
            IsElements "is_elements" attrs::is_elements[cx](Attr) -> Bool;
            /// Whether it is `dense<...>` data.
            IsDense "is_dense" attrs::is_dense[cx](Attr) -> Bool;
            /// Whether it is dense data with one value for all elements.
            IsSplat "is_splat" attrs::is_splat[cx](Attr) -> Bool;
            /// Whether it is a `strided<...>` layout.
            IsStrided "is_strided" attrs::is_strided[cx](Attr) -> Bool;
            /// The type of an attribute that has one.
            AttrType "type" attrs::attr_type[cx](Attr) -> {Type};
            /// The value of an integer attribute, sign-extended unless it is unsigned or `i1`.
            AsInt "as_int" attrs::as_int[cx](Attr) -> try Int;
            /// The value of a floating-point attribute.
            AsFloat "as_float" attrs::as_float[cx](Attr) -> try Float;
            /// The value of an integer attribute of any width.
            AsBigInt "as_bigint" numbers::as_bigint[cx](Attr) -> try BigInt;
            /// The values of dense data, of integers of any width.
            AsBigInts "as_bigints" numbers::as_bigints[cx](Attr) -> try [BigInt];
            /// The value of a floating-point attribute, in its own type.
            AsApFloat "as_apfloat" numbers::as_apfloat[cx](Attr) -> try ApFloat;
            /// Whether it is a number that is zero, or dense or sparse data with no other numbers.
            IsZero "is_zero" numbers::is_zero[cx](Attr) -> Bool;
            /// The value of `true` or `false`.
            AsBool "as_bool" attrs::as_bool[cx](Attr) -> try Bool;
            /// The text of a string, or the last name of a symbol reference.
            AsStr "as_str" attrs::as_str[cx](Attr) -> try Str;
            /// The type that a type attribute holds.
            AsType "as_type" attrs::as_type[cx](Attr) -> try Type;
            /// The map that an affine map attribute holds.
            AsMap "as_map" attrs::as_map[cx](Attr) -> try Map;
            /// The values of a dense array or of dense data, of integers.
            AsInts "as_ints" attrs::as_ints[cx](Attr) -> try [Int];
            /// The values of a dense array or of dense data, of floats.
            AsFloats "as_floats" attrs::as_floats[cx](Attr) -> try [Float];
            /// The items of an array attribute.
            AsList "as_list" attrs::as_list[cx](Attr) -> try [Attr];
            /// The entries of a dictionary, ordered by name.
            Entries "entries" attrs::entries[cx](Attr) -> try [(Str, Attr)];
            /// The value that a dictionary has for a name.
            Entry "entry" attrs::entry[cx](Attr, Str) -> try {Attr};
            /// The values of dense data, of strings.
            AsStrs "as_strs" attrs::as_strs[cx](Attr) -> try [Str];
            /// The names in a symbol reference, from the outermost.
            SymbolParts "symbol_parts" attrs::symbol_parts[cx](Attr) -> try [Str];
            /// Whether it is a `distinct[...]<...>` attribute.
            IsDistinct "is_distinct" attrs::is_distinct[cx](Attr) -> Bool;
            // Whether it has this full name, and no dialect defines it.
            IsUnregisteredAttr attrs::is_unregistered_attr[cx](Attr, Str) -> Bool;
            IsUnregisteredType attrs::is_unregistered_type[cx](Type, Str) -> Bool;
            /// What a distinct attribute refers to; `unit` if nothing.
            DistinctPayload "distinct_payload" attrs::distinct_payload[cx](Attr) -> try Attr;
            // The zero-extended value of an integer attribute, or of an attribute around one.
            AsCase attrs::as_case[cx](Attr) -> try Int;
            // `unit` for true.
            UnitAttr attrs::unit_attr(Bool) -> {Attr};
            FlagAttr attrs::flag_attr(Bool) -> Attr;
            AsFlag attrs::as_flag(Attr) -> Bool;
            /// `true` or `false` as an attribute.
            BoolAttr "bool_attr" attrs::bool_attr(Bool) -> Attr;
            /// An integer attribute; the value must fit the type as a signed or unsigned number.
            IntAttr "int_attr" attrs::int_attr[cx](Int, Type) -> try Attr;
            /// The same, of any width.
            BigIntAttr "int_attr" numbers::bigint_attr[cx](BigInt, Type) -> try Attr;
            /// A floating-point attribute.
            FloatAttr "float_attr" attrs::float_attr[cx](Float, Type) -> try Attr;
            /// The same, rounded once from any type.
            ApFloatAttr "float_attr" numbers::apfloat_attr[cx](ApFloat, Type) -> try Attr;
            /// A string attribute.
            StrAttr "str_attr" attrs::str_attr[cx](Str) -> Attr;
            /// A reference to a symbol.
            SymbolAttr "symbol_attr" attrs::symbol_attr[cx](Str) -> Attr;
            /// A reference to a nested symbol, from its names.
            SymbolRefAttr "symbol_ref_attr" attrs::symbol_ref_attr[cx]([Str]) -> try Attr;
            /// A type as an attribute.
            TypeAttr "type_attr" attrs::type_attr[cx](Type) -> Attr;
            /// An affine map as an attribute.
            MapAttr "map_attr" attrs::map_attr(Map) -> Attr;
            /// An array attribute.
            ListAttr "list_attr" attrs::list_attr[cx]([Attr]) -> try Attr;
            /// A dictionary, whose names must differ.
            Dictionary "dictionary_attr" attrs::dictionary_attr[cx]([(Str, Attr)]) -> try Attr;
            /// A dense array of integers, by their type.
            IntArray "int_array_attr" attrs::int_array_attr[cx]([Int], Type) -> try Attr;
            /// A dense array of floats, by their type.
            FloatArray "float_array_attr" attrs::float_array_attr[cx]([Float], Type) -> try Attr;
            /// Dense integer data of a shaped type: all its values, or one for all.
            DenseAttr "dense_attr" attrs::dense_attr[cx]([Int], Type) -> try Attr;
            /// The same, of any width.
            BigDenseAttr "dense_attr" numbers::dense_attr[cx]([BigInt], Type) -> try Attr;
            /// The same from numbers of any kind, as attributes.
            MixedDenseAttr "dense_attr" constants::dense_attr[cx]([Attr], Type) -> try Attr;
            /// One number of dense or sparse data, by its position in row-major order.
            ElementAt "element_at" constants::element_at[cx](Attr, Int) -> try Attr;
            /// The same dense data in another shape.
            Reshaped "reshaped" constants::reshaped[cx](Attr, Type) -> try Attr;
            /// The elements of dense data at these positions, as data of a type.
            Gathered "gathered" constants::gathered[cx](Attr, [Int], Type) -> try Attr;
            /// A strided layout from its strides and offset.
            StridedAttr "strided_attr" attrs::strided_attr[cx]([Int], Int) -> try Attr;
            /// The builtin attribute that MLIR text spells.
            ParseAttr "parse_attr" attrs::parse_attr[cx](Str) -> try Attr;
            PooledAttr attrs::pooled_attr[cx](Key) -> try Attr;
            DefinedAttr attrs::defined_attr[cx](Key, [{Attr}]) -> try Attr;
            AttrIs attrs::attr_is[cx](Attr, Key) -> Bool;
            AttrHasTrait attrs::attr_has_trait[cx](Attr, Key) -> try Bool;
            AttrParam attrs::attr_param[cx](Attr, Int) -> {Attr};

            // Affine maps.
            /// A map from its numbers of dimensions and symbols, and its results.
            MapOf "map_of" maps::map_of[cx](Int, Int, [Affine]) -> try Map;
            /// The number of dimensions of a map.
            Dims "dim_count" maps::dims[cx](Map) -> Int;
            /// The number of symbols of a map.
            Symbols "symbol_count" maps::symbols[cx](Map) -> Int;
            /// The results of a map.
            MapResults "results" maps::map_results[cx](Map) -> [Affine];
            /// Whether it is an `affine_set<...>`.
            IsSet "is_affine_set" maps::is_set[cx](Attr) -> Bool;
            /// A map with a result for each constraint of a set: what is compared with zero.
            SetMap "set_map" maps::set_map[cx](Attr) -> try Map;
            /// For each constraint of a set, whether it is `== 0` and not `>= 0`.
            SetEqualities "set_equalities" maps::set_equalities[cx](Attr) -> try [Bool];
            /// A set from those two parts.
            SetAttrOf "set_attr" maps::set_attr[cx](Map, [Bool]) -> try Attr;

            // Affine expressions. Each is simplified locally as it is built.

            /// The dimension at a position, as an affine expression.
            AffineDim "affine_dim" affine::dim[cx](Int) -> try Affine;
            /// The symbol at a position, as an affine expression.
            AffineSymbol "affine_symbol" affine::symbol[cx](Int) -> try Affine;
            AffineConstant affine::constant[cx](Int) -> Affine;
            AffineAdd affine::add[cx](Affine, Affine) -> try Affine;
            AffineMultiply affine::multiply[cx](Affine, Affine) -> try Affine;
            /// The expression `a floordiv b`, where `b` has no dimensions.
            AffineFloorDiv "floordiv" affine::floor_div[cx](Affine, Affine) -> try Affine;
            /// The expression `a ceildiv b`, where `b` has no dimensions.
            AffineCeilDiv "ceildiv" affine::ceil_div[cx](Affine, Affine) -> try Affine;
            /// The expression `a mod b`, where `b` has no dimensions.
            AffineModulo "mod" affine::modulo[cx](Affine, Affine) -> try Affine;
            /// The position of an expression that is one dimension.
            AsDim "as_dim" affine::as_dim(Affine) -> {Int};
            /// The position of an expression that is one symbol.
            AsSymbol "as_symbol" affine::as_symbol[cx](Affine) -> {Int};
            /// The value of an expression that is a constant.
            AsConstant "as_constant" affine::as_constant[cx](Affine) -> {Int};
            /// The operator (`+`, `*`, `mod`, `floordiv` or `ceildiv`) and its two sides.
            AffineParts "affine_parts" affine::parts[cx](Affine) -> {(Str, Affine, Affine)};
            /// Whether an expression mentions the dimension at a position.
            UsesDim "uses_dim" affine::uses_dim[cx](Affine, Int) -> Bool;
            /// The value of an expression, given those of the dimensions.
            Evaluate "evaluate" affine::evaluate[cx](Affine, [Int]) -> try Int;
            /// An expression with others in place of its dimensions and of its symbols.
            Substitute "substitute" affine::substitute[cx](Affine, [Affine], [Affine]) -> try Affine;
            /// An equal expression, multiplied out and with like terms collected.
            Simplify "simplify" affine::simplify[cx](Affine) -> try Affine;

            // Locations.

            /// Whether it is a `loc(...)`.
            IsLocation "is_location" locations::is_location[cx](Attr) -> Bool;
            /// Whether it is a fused location.
            IsFused "is_fused" locations::is_fused[cx](Attr) -> Bool;
            /// Where an op came from.
            OpLocation "location" locations::of_op[cx](Op) -> try Attr;
            /// Where a value came from.
            ValueLocation "location" locations::of_value[cx](Value) -> try Attr;
            /// The locations that a fused, named or call-site location holds.
            LocationParts "location_parts" locations::parts[cx](Attr) -> try [Attr];
            /// The attribute that a fused location carries.
            LocationMetadata "location_metadata" locations::metadata[cx](Attr) -> try {Attr};

            // Looking around the IR. These fail in a parser, which has none yet.
            /// The type of a value.
            TypeOf "type" ops::type_of[cx](Value) -> try Type;
            /// The types of values.
            TypesOf "type" ops::types_of[cx]([Value]) -> try [Type];
            /// The op whose result a value is.
            DefiningOp "defining_op" ops::defining_op[cx](Value) -> try {Op};
            /// The first attribute of the `ConstantLike` op whose result a value is.
            Constant "constant" ops::constant[cx](Value) -> try {Attr};
            /// The ops that use a value, once for each use.
            Users "users" ops::users[cx](Value) -> try [Op];
            /// The block that a value is an argument of, or that holds the op which gives it.
            ValueBlock "block" ops::value_block[cx](Value) -> try {Block};
            /// The position of a value among the arguments of its block.
            ArgumentPosition "argument_position" ops::argument_position[cx](Value) -> try {Int};
            /// Whether a value is defined on every path to an op.
            Dominates "dominates" ops::dominates[cx](Value, Op) -> try Bool;
            /// The full name of an op.
            OpName "name" ops::op_name[cx](Op) -> try Str;
            /// How many results the registered op of this name must have.
            LeastResults "least_results" ops::least_results[cx](Str) -> {Int};
            /// Whether an op of this name is registered, and a builder works out parts of it.
            IsInferring "is_inferring" ops::is_inferring[cx](Str) -> Bool;
            /// All the operands of an op.
            AllOperands "operands" ops::all_operands[cx](Op) -> try [Value];
            /// All the results of an op.
            AllResults "results" ops::all_results[cx](Op) -> try [Value];
            /// All the regions of an op.
            AllRegions "regions" ops::all_regions[cx](Op) -> try [Region];
            /// All the successors of an op.
            AllSuccessors "successors" ops::all_successors[cx](Op) -> try [Block];
            /// An inherent or discardable attribute of an op, by name.
            NamedAttr "attribute" ops::named_attr[cx](Op, Str) -> try {Attr};
            /// The inherent and discardable attributes of an op, ordered by name.
            AllAttrs "attributes" ops::all_attrs[cx](Op) -> try [(Str, Attr)];
            /// The discardable attributes of an op, ordered by name.
            Discardable "discardable_attributes" ops::discardable[cx](Op) -> try [(Str, Attr)];
            /// The op that holds an op.
            Parent "parent" ops::parent[cx](Op) -> try {Op};
            /// The ops around an op, from its parent outwards.
            Ancestors "ancestors" ops::ancestors[cx](Op) -> try [Op];
            /// The block that holds an op.
            ParentBlock "block" ops::parent_block[cx](Op) -> try {Block};
            /// The region that holds an op.
            ParentRegion "region" ops::parent_region[cx](Op) -> try {Region};
            /// Whether an op and those in it touch no memory.
            IsEffectFree "is_effect_free" ops::is_effect_free[cx](Op) -> try Bool;
            /// The kind, the value and the resource of each effect of an op; absent if it may do anything.
            EffectsOf "effects" ops::effects[cx](Op) -> try {[(Str, {Value}, {Str})]};
            /// The op that a symbol reference names, from the symbol table nearest to an op.
            Lookup "lookup" ops::lookup[cx](Op, Attr) -> try {Op};
            /// The blocks of a region.
            Blocks "blocks" ops::blocks[cx](Region) -> try [Block];
            /// The op that holds a region.
            RegionParent "parent" ops::region_parent[cx](Region) -> try {Op};
            /// The op that holds a block.
            BlockParent "parent" ops::block_parent[cx](Block) -> try {Op};
            /// The region that holds a block.
            BlockRegion "region" ops::block_region[cx](Block) -> try {Region};
            /// Whether a block is the first of its region.
            IsEntry "is_entry" ops::is_entry[cx](Block) -> try Bool;
            /// The blocks that branch to a block, once for each branch.
            Predecessors "predecessors" ops::predecessors[cx](Block) -> try [Block];
            /// The arguments of a region's first block; none if it has no block.
            EntryArguments "arguments" ops::entry_arguments[cx](Region) -> try [Value];
            /// Every op in a region, at any depth.
            NestedOps "nested_ops" ops::nested_ops[cx](Region) -> try [Op];
            /// The ops in a region, at any depth, whose attribute of that name has that value.
            OpsWith "ops_with" ops::ops_with[cx](Region, Str, Attr) -> try [Op];
            /// The arguments of a block.
            Arguments "arguments" ops::arguments[cx](Block) -> try [Value];
            /// The ops of a block.
            Ops "ops" ops::ops[cx](Block) -> try [Op];
            /// The last op of a block.
            Terminator "terminator" ops::terminator[cx](Block) -> try {Op};
            /// The last op of a region's last block.
            LastOp "terminator" ops::last_op[cx](Region) -> try {Op};
            /// Whether anything uses a value.
            IsUsed "is_used" neighbors::is_used[cx](Value) -> try Bool;
            /// Whether a value is just one operand of one op.
            HasOneUse "has_one_use" neighbors::has_one_use[cx](Value) -> try Bool;
            /// The ops that use a value, each with the position of the operand.
            Uses "uses" neighbors::uses[cx](Value) -> try [(Op, Int)];
            /// The position of a value among the results of its op.
            ResultPosition "result_position" neighbors::result_position[cx](Value) -> try {Int};
            /// The op that branches to a block, if just one edge leads there.
            OnlyBranch "only_branch" neighbors::only_branch[cx](Block) -> try {Op};
            /// The first op of a block.
            FirstOp "first_op" neighbors::first_op[cx](Block) -> try {Op};
            /// The op after this one in its block.
            NextOp "next_op" neighbors::next_op[cx](Op) -> try {Op};
            /// The op before this one in its block.
            PreviousOp "previous_op" neighbors::previous_op[cx](Op) -> try {Op};
            /// Whether both are in one block, in this order.
            IsBefore "is_before" neighbors::is_before[cx](Op, Op) -> try Bool;
            /// Whether a value is defined in a region, at any depth.
            IsDefinedInside "is_inside" neighbors::is_defined_inside[cx](Value, Region) -> try Bool;
            /// Whether an op is in a region, at any depth.
            IsInside "is_inside" neighbors::is_inside[cx](Op, Region) -> try Bool;
            /// Whether erasing an op would change nothing.
            IsDead "is_dead" neighbors::is_dead[cx](Op) -> try Bool;
            /// Has each dialect check its attributes in the dictionary of an op's argument at a position.
            CheckArgumentAttrs "check_argument_attributes" ops::check_argument_attrs[cx](Op, Int, Attr) -> try Unit;
            /// The same for a result.
            CheckResultAttrs "check_result_attributes" ops::check_result_attrs[cx](Op, Int, Attr) -> try Unit;
            OpIs ops::op_is[cx](Op, Key) -> try Bool;
            OpHasTrait ops::op_has_trait[cx](Op, Key) -> try Bool;

            // The fields of an op, by group or slot. The op may be malformed: that fails.
            Operand fields::operand[cx](Op, Int) -> try Value;
            OptionalOperand fields::optional_operand[cx](Op, Int) -> try {Value};
            Operands fields::operands[cx](Op, Int) -> try [Value];
            NestedOperands fields::nested_operands[cx](Op, Int) -> try [[Value]];
            Result fields::result[cx](Op, Int) -> try Value;
            OptionalResult fields::optional_result[cx](Op, Int) -> try {Value};
            Results fields::results[cx](Op, Int) -> try [Value];
            Region fields::region[cx](Op, Int) -> try Region;
            Regions fields::regions[cx](Op, Int) -> try [Region];
            Successor fields::successor[cx](Op, Int) -> try Block;
            Successors fields::successors[cx](Op, Int) -> try [Block];
            // Gives the default of an absent attribute that has one, and fails for another.
            Attr fields::attr[cx](Op, Int) -> try Attr;
            // What the slot holds, whatever the default.
            OptionalAttr fields::optional_attr[cx](Op, Int) -> try {Attr};
            // Whether the slot holds something other than its default.
            AttrIsSet fields::attr_is_set[cx](Op, Int) -> try Bool;
            // Whether `attr-dict` would print anything, given the names that it leaves out.
            HasAttrDict fields::has_attr_dict[cx](Op, [Str]) -> try Bool;
            // Whether the region ends in a terminator with operands, results, attributes or ops.
            ShowsTerminator fields::shows_terminator[cx](Region) -> try Bool;
            // The same, where the parser would give the terminator these operands.
            ShowsTerminatorWith fields::shows_terminator_with[cx](Region, [Value]) -> try Bool;
            // The ops of a region's last block, but for its terminator.
            OpsBeforeTerminator ops::before_terminator[cx](Region) -> try [Op];
            // Fails with a message and a note, each about an op or else about this one.
            FailWithNote show::fail_with_note[cx](Str, {Op}, Str, {Op}) -> try Unit;
            // Each tests all that a group or a slot holds. The string says what would fit.
            CheckOperand fields::check_operand[cx](Op, Int, Test, Str) -> try Unit;
            CheckResult fields::check_result[cx](Op, Int, Test, Str) -> try Unit;
            CheckAttr fields::check_attr[cx](Op, Int, Test, Str) -> try Unit;
            // Each compares the type of a group's one value. The string spells the expected type.
            CheckOperandType fields::check_operand_type[cx](Op, Int, Type, Str) -> try Unit;
            CheckResultType fields::check_result_type[cx](Op, Int, Type, Str) -> try Unit;

            // Describing ops, for a body or a rule.
            StartBody bodies::start_body[cx]([Type]) -> try [Term];
            // By name: operands by group, attributes by slot, and result types by group. The op's
            // `complete` hook infers those that are absent. Gives the results.
            AddOp bodies::add_op[cx](Key, [[Term]], [{Attr}], [{[Type]}]) -> try [Term];
            /// Adds an op to the body being built, by name, operands, dictionary and result types.
            AddNamedOp "build_op" bodies::add_named_op[cx](Str, [Term], Attr, [Type]) -> try [Term];
            FinishBody bodies::finish_body[cx]() -> try Body;
            /// The type of a value in the body being built.
            TermType "type" bodies::term_type[cx](Term) -> try Type;
            // Whether a region holds just what a body describes, whatever its locations.
            Holds bodies::holds[cx](Region, Body) -> try Bool;
            TermOf bodies::term_of(Value) -> Term;
            TermsOf bodies::terms_of[cx]([Value]) -> try [Term];
            BodyOf bodies::body_of(Region) -> Body;
            /// The value that a term is, unless it is yet to be built.
            AsValue "as_value" bodies::as_value(Term) -> {Value};
            // An op with regions, successors or lists of lists is given its fields one by one, as is a copy.
            StartOp bodies::start_op[cx](Key) -> try Unit;
            StartCopy bodies::start_copy[cx](Op) -> try Unit;
            GiveOperands bodies::give_operands[cx](Int, [Term]) -> try Unit;
            GiveRows bodies::give_rows[cx](Int, [[Term]]) -> try Unit;
            GiveAttr bodies::give_attr[cx](Int, {Attr}) -> try Unit;
            GiveTypes bodies::give_types[cx](Int, [Type]) -> try Unit;
            GiveRegions bodies::give_regions[cx](Int, [Body]) -> try Unit;
            GiveSuccessors bodies::give_successors[cx](Int, [Label]) -> try Unit;
            FinishOp bodies::finish_op[cx]() -> try [Term];
            /// Builds a copy of an op, with other operands and result types.
            AddClone "clone" bodies::add_clone[cx](Op, [Term], [Type]) -> try [Term];
            /// Gives the op that was built last the discardable attributes of an op.
            CopyAttributes "copy_attributes" bodies::copy_attributes[cx](Op) -> try Unit;
            /// The same for these entries, in place of any that it had.
            SetAttributes "set_attributes" bodies::set_attributes[cx]([(Str, Attr)]) -> try Unit;

            // Meanings.
            /// In a meaning, an element of an operand as a signed number. Elsewhere, a constant scalar or splat.
            Signed "signed" meanings::signed[cx](Value) -> try BigInt;
            /// The same as an unsigned number.
            AsUnsigned "unsigned" meanings::unsigned[cx](Value) -> try BigInt;
            /// The same for a float, or the real part of a complex number.
            Real "real" meanings::real[cx](Value) -> try ApFloat;
            /// The same for the imaginary part.
            Imaginary "imaginary" meanings::imaginary[cx](Value) -> try ApFloat;
            /// Whether that element or constant is poison.
            IsPoison "is_poison" meanings::is_poison[cx](Value) -> try Bool;
            GiveInt meanings::give_int[cx](Value, BigInt) -> try Unit;
            GiveBool meanings::give_bool[cx](Value, Bool) -> try Unit;
            GiveFloat meanings::give_float[cx](Value, ApFloat) -> try Unit;
            GiveComplex meanings::give_complex[cx](Value, (ApFloat, ApFloat)) -> try Unit;
            GiveSame meanings::give_same[cx](Value, Value) -> try Unit;
            Poison meanings::poison[cx]() -> try Unit;
            Undefined meanings::undefined[cx]() -> try Unit;
            Inexact meanings::inexact[cx]() -> Unit;
            Unfolded meanings::unfolded[cx]() -> Unit;

            // Rules.
            /// The value of a scalar integer constant, if it is an `int` other than `?`.
            KnownInt "known_int" constants::known_int[cx](Value) -> try {Int};
            ConstantInt constants::int[cx](Value) -> try {Int};
            ConstantBigInt constants::bigint[cx](Value) -> try {BigInt};
            ConstantBool constants::truth[cx](Value) -> try {Bool};
            ConstantFloat constants::float[cx](Value) -> try {ApFloat};
            IsInt constants::is_int[cx](Value, Int) -> try Bool;
            IsFloatConstant constants::is_float[cx](Value, Float) -> try Bool;
            IntConstant constants::int_attr[cx](BigInt, Type) -> try Attr;
            BoolConstant constants::bool_attr[cx](Bool, Type) -> try Attr;
            FloatConstant constants::float_attr[cx](ApFloat, Type) -> try Attr;
            MakeConstant rewrites::constant[cx](Attr, Type) -> try Term;
            /// The attribute of a term that is a constant.
            TermConstant "constant" rewrites::term_constant[cx](Term) -> try {Attr};
            RootResultType rewrites::result_type[cx](Int) -> try Type;
            ReplaceRoot rewrites::replace_root[cx]([Term]) -> try Unit;
            /// In a rule, puts the ops of a block here but for its terminator, whose operands it gives.
            Inline "inline" blocks::inline[cx](Block, [Term]) -> try [Term];
            /// The same for a region of one block.
            InlineRegion "inline" blocks::inline_region[cx](Region, [Term]) -> try [Term];
            Splice blocks::splice[cx](Region, [Op], Key) -> try [Term];
            /// In a rule, puts here all of a block that only the rewritten op branches to.
            Absorb "absorb" blocks::absorb[cx](Block, [Term]) -> try [Term];
            /// In a rule, puts here all of a region's first block, and its other blocks after this one.
            AbsorbRegion "absorb" blocks::absorb_region[cx](Region, [Term]) -> try [Term];
            /// In a rule, a new block that takes these types.
            NewLabel "label" blocks::label[cx]([Type]) -> try Label;
            LabelOf blocks::label_of(Block) -> Label;
            /// In a rule, goes on in a new block, and gives its arguments.
            Enter "enter" blocks::enter[cx](Label) -> try [Term];
            /// In a rule, changes the uses of a value.
            Replace "replace" rewrites::replace[cx](Value, Term) -> try Unit;
            /// The same for those inside a region.
            ReplaceIn "replace_in" rewrites::replace_in[cx](Region, Value, Term) -> try Unit;
            /// The same for one operand.
            ReplaceOperand "set_operand" rewrites::set_operand[cx](Op, Int, Term) -> try Unit;
            /// In a rule, erases an op.
            Erase "erase" rewrites::erase[cx](Op) -> try Unit;
            /// In a rule, has the ops that follow built before an op.
            InsertBefore "insert_before" rewrites::insert_before[cx](Op) -> try Unit;
            /// In a rule, gives a warning at the op, if the rule fires.
            Warn "warn" rewrites::warn[cx](Str) -> try Unit;
            /// The same for a remark.
            Remark "remark" rewrites::remark[cx](Str) -> try Unit;

            // Passes.
            // By the full name of the pass, and a position among its options.
            PassOption conversions::option[cx](Str, Int) -> try Attr;
            /// In a rule, a term as a value of its converted type.
            Converted "converted" conversions::converted[cx](Term) -> try Term;
            /// In a pass, what its `convert`s make of a type.
            ConvertedType "converted" conversions::converted_type[cx](Type) -> try Type;
            /// In a rule, a term as a value of any type, through an unrealized cast.
            Bridged "bridged" conversions::bridged[cx](Term, Type) -> try Term;

            // Drafts. In a builder the operands are values, which bring their types.
            SetOperand draft.set_operand(Int, Operand) -> Unit;
            SetOperands draft.set_operands(Int, [Operand]) -> Unit;
            SetNestedOperands draft.set_nested_operands(Int, [[Operand]]) -> Unit;
            // For a format that does not tell the groups apart; likewise below.
            SetAllOperands draft.set_all_operands([Operand]) -> try Unit;
            SetValues draft.set_values[cx](Int, [Value]) -> try Unit;
            SetNestedValues draft.set_nested_values[cx](Int, [[Value]]) -> try Unit;
            // The one type of every operand in the group, however many there are.
            SetOperandType draft.set_operand_type(Int, Type) -> Unit;
            // The runtime reports a count that differs from that of the operands.
            SetOperandTypes draft.set_operand_types(Int, [Type]) -> Unit;
            SetAllOperandTypes draft.set_all_operand_types([Type]) -> try Unit;
            SetResultType draft.set_result_type(Int, Type) -> Unit;
            SetResultTypes draft.set_result_types(Int, [Type]) -> Unit;
            SetAllResultTypes draft.set_all_result_types([Type]) -> try Unit;
            SetAttr draft.set_attr(Int, {Attr}) -> Unit;
            // The entries of a dictionary, as `attr-dict` would add them.
            AddAttrs draft.add_dictionary[cx](Attr) -> try Unit;
            SetRegions draft.set_regions(Int, [Region]) -> Unit;
            SetBody draft.set_body[cx](Int, Body) -> try Unit;
            AddDefaultBodies draft.add_default_bodies[cx]() -> try Unit;
            SetSuccessors draft.set_successors(Int, [Block]) -> Unit;
            HasOperands draft.has_operands(Int) -> Bool;
            // Whether the group's types were set, even to none.
            HasOperandTypes draft.has_operand_types(Int) -> Bool;
            HasResultTypes draft.has_result_types(Int) -> Bool;
            // Whether the group was given a region or a body.
            HasRegion draft.has_region(Int) -> Bool;
            // In a parser only.
            DraftOperands draft.operand_names[cx](Int) -> [Operand];
            // In a builder only; fails for the terms of a body.
            DraftValues draft.values[cx](Int) -> try [Value];
            DraftOperandType draft.operand_type(Int) -> try Type;
            DraftOperandTypes draft.operand_types[cx](Int) -> [Type];
            DraftResultType draft.result_type(Int) -> try Type;
            DraftResultTypes draft.result_types[cx](Int) -> [Type];
            // Like `Attr` and `OptionalAttr`. Both fail for an attribute of the wrong storage.
            DraftAttr draft.attr[cx](Int) -> try Attr;
            DraftOptionalAttr draft.optional_attr[cx](Int) -> try {Attr};
            SetParam params.set(Int, {Attr}) -> Unit;
            Param params.get[ctx](Int) -> try Attr;
            OptionalParam params.optional(Int) -> {Attr};
            ParamIsSet params.is_set[ctx](Int) -> try Bool;

            // Replays. Each fails unless the parser would read back what the printer writes.
            Insist replay::insist(Bool) -> try Unit;
            NameOf replay::name_of(Value) -> Operand;
            NamesOf replay::names_of[cx]([Value]) -> try [Operand];
            RereadUntyped replay::reread_untyped[cx](Attr, Type) -> try Attr;
            RereadSizes replay::reread_sizes([Int]) -> try Unit;
            RereadRegion replay::reread_region[cx](Region) -> try Region;
            // The names and types that stand outside a region.
            RereadArguments replay::reread_arguments[cx](Region, [Operand], [Type]) -> try Unit;
            // With whether its terminator would be shown.
            RereadWrapped replay::reread_wrapped[cx](Region, Bool) -> try [Type];
            RereadInline replay::reread_inline[cx](Region, Bool) -> try Unit;
            RereadShadows replay::reread_shadows[cx](Region, [Value]) -> try Unit;
            RereadAffine replay::reread_affine[cx](Map, [Value], Bool) -> try (Map, [Operand]);
            RereadAttrDict draft.reread_attr_dict[cx](Op, [Str]) -> try Unit;
            RereadPropDict draft.reread_prop_dict[cx](Op, [Str]) -> try Unit;

            // Looking ahead by a number of tokens. A literal is a keyword or punctuation.
            At parser.at_literal(Int, Str) -> Bool;
            AtComma parser.at_comma(Int) -> Bool;
            AtKeyword parser.at_keyword(Int) -> Bool;
            // With its sign, if it has one.
            AtNumber parser.at_number(Int) -> Bool;
            AtString parser.at_string(Int) -> Bool;
            AtSymbol parser.at_symbol(Int) -> Bool;
            // `#name` and `!name`.
            AtHash parser.at_hash(Int) -> Bool;
            AtBang parser.at_bang(Int) -> Bool;
            AtType parser.at_type(Int) -> Bool;
            AtAttr parser.at_attr(Int) -> Bool;
            AtValue parser.at_value(Int) -> Bool;
            AtBlock parser.at_block(Int) -> Bool;
            // Whether what stands there can only follow an op: results and their `=`, the name of
            // an op, a block's label, an alias definition, `loc(`, `}`, or the end of the ops.
            AtOpLine op_parser.at_op_line(Int) -> Bool;
            AtOpEnd op_parser.at_op_end(Int) -> Bool;

            // Parsing.
            Expect parser.expect_literal(Str) -> try Unit;
            Eat parser.eat_literal(Str) -> try Bool;
            // Fails at the next token; the string says what should stand there.
            Unexpected parser.fail_expecting(Str) -> try Unit;
            // Fails at the next token, with this message.
            FailAtNext parser.fail_at_next(Str) -> try Unit;
            ReadInt parser.read_int() -> try Int;
            ReadBigInt parser.read_bigint[cx]() -> try BigInt;
            ReadFloat parser.read_float() -> try Float;
            // The nearest value of a float type, which must have one.
            ReadNamedAffine parser.read_named_affine([Str], [Str]) -> try Affine;
            ReadRounded parser.read_rounded(Type) -> try Float;
            ReadBool parser.read_bool() -> try Bool;
            ReadString parser.read_string[cx]() -> try Str;
            // A bare word, dots included, or a string.
            ReadKeyword parser.read_keyword[cx]() -> try Str;
            ReadSymbol parser.read_symbol[cx]() -> try Str;
            ReadCase parser.read_case(Enum) -> try Int;
            ReadQuotedCase parser.read_quoted_case(Enum) -> try Int;
            // The key of a resource of the named dialect.
            ReadResource parser.read_resource(Str) -> try Attr;
            ReadType parser.read_type() -> try Type;
            // One or more, with commas. A comma that no type follows is left.
            ReadTypes parser.read_types[cx]() -> try [Type];
            // A type of the named definition, with or without its `!dialect.name`.
            ReadShortType parser.read_short_type(Str) -> try Type;
            // A type, with or without its `!dialect.` if it is of the named dialect.
            ReadTypeIn parser.read_type_in(Str, Bool) -> try Type;
            ReadFunctionType parser.read_function_type() -> try Type;
            ReadAttr parser.read_attr() -> try Attr;
            // An attribute of this type, which the text leaves out.
            ReadUntyped parser.read_untyped(Type) -> try Attr;
            // What ODS's `$name` takes for an attribute that is stored so.
            ReadStored parser.read_stored(Storage) -> try Attr;
            // `(d0) -> (d0)`
            ReadMap parser.read_map() -> try Map;
            // `4x?x8`
            ReadDimensions parser.read_dimensions[cx]() -> try [Int];
            // What stands before an element type: `4x?x`, nothing, or `*x` for absent.
            ReadShape parser.read_shape[cx]() -> try {[Int]};
            ReadOperand op_parser.read_operand() -> try Operand;
            // One or more, with commas. A comma that no value follows is left.
            ReadOperands op_parser.read_operands[cx]() -> try [Operand];
            // An optional `loc(...)`, for the block argument that will get this name.
            ReadLocation op_parser.read_location(Operand) -> try Unit;
            // `%i + 1, symbol(%n)`, or just one such expression: a map and its operands.
            ReadAffine op_parser.read_affine[cx](Bool) -> try (Map, [Operand]);
            ReadSuccessor op_parser.read_successor() -> try Block;
            // The names and types of its entry arguments, if they stood outside: no names, no such.
            ReadTerminatedRegion op_parser.read_terminated_region[draft]() -> try Region;
            ReadWrapped op_parser.read_wrapped[draft]() -> try Region;
            WrappedTypes op_parser.wrapped_types[cx](Region) -> [Type];
            ReadRegion op_parser.read_region[draft]([Operand], [Type]) -> try Region;
            // The same, where no outer name can be seen, so that these may be outer ones.
            ReadShadowingRegion op_parser.read_shadowing_region[draft]([Operand], [Type]) -> try Region;
            // All four are optional. A name that the draft has a value for is an error.
            ReadAttrDict op_parser.read_attr_dict[draft]() -> try Unit;
            ReadKeywordAttrDict op_parser.read_attr_dict_with_keyword[draft]() -> try Unit;
            ReadBareAttrDict op_parser.read_attr_dict_with_bare_enums[draft]() -> try Unit;
            ReadPropDict op_parser.read_prop_dict[draft]() -> try Unit;
            // Whether a region that was just read has no block.
            IsEmptyRegion op_parser.is_empty_region(Region) -> Bool;

            // Printing. Only the dictionaries and the location bring a space of their own.
            Write printer.write(Str) -> Unit;
            WriteInt printer.write_int(Int) -> Unit;
            WriteBigInt printer.write_bigint(BigInt) -> Unit;
            WriteFloat printer.write_float(Float) -> Unit;
            WriteNamedAffine printer.write_named_affine(Affine, [Str], [Str]) -> Unit;
            WriteRounded printer.write_rounded(Float, Type) -> Unit;
            WriteBool printer.write_bool(Bool) -> Unit;
            WriteString printer.write_string(Str) -> Unit;
            WriteKeyword printer.write_keyword(Str) -> Unit;
            WriteSymbol printer.write_symbol(Str) -> Unit;
            WriteCase printer.write_case(Enum, Int) -> Unit;
            WriteResource printer.write_resource(Str, Attr) -> try Unit;
            WriteType printer.write_type(Type) -> Unit;
            WriteTypes printer.write_types([Type]) -> Unit;
            WriteShortType printer.write_short_type(Type) -> Unit;
            WriteTypeIn printer.write_type_in(Str, Bool, Type) -> Unit;
            WriteFunctionType printer.write_function_type([Type], [Type]) -> Unit;
            WriteAttr printer.write_attr(Attr) -> Unit;
            WriteArgumentAttrs printer.write_argument_attrs(Attr) -> Unit;
            WriteUntyped printer.write_untyped(Attr) -> Unit;
            WriteStored printer.write_stored(Attr, Storage) -> Unit;
            // The same, without a space that its own syntax starts with.
            WriteBare printer.write_bare(Attr, Storage) -> Unit;
            WriteMap printer.write_map(Map) -> Unit;
            WriteDimensions printer.write_dimensions([Int]) -> Unit;
            WriteShape printer.write_shape({[Int]}) -> Unit;
            // A new line at the op's indentation.
            WriteNewline op_printer.write_newline() -> Unit;
            // Moves the indentation by a number of levels.
            Indent op_printer.indent(Int) -> Unit;
            WriteOperand op_printer.write_operand(Value) -> Unit;
            WriteOperands op_printer.write_operands([Value]) -> Unit;
            WriteLocation op_printer.write_location(Value) -> Unit;
            WriteAffine op_printer.write_affine(Map, [Value]) -> Unit;
            WriteSuccessor op_printer.write_successor(Block) -> Unit;
            // Whether to show the entry block's arguments, and whether the terminator.
            WriteRegion op_printer.write_region(Region, Bool, Bool) -> try Unit;
            WriteWrapped op_printer.write_wrapped(Region) -> Unit;
            WriteInlineRegion op_printer.write_inline_region(Region) -> Unit;
            // The values whose names its entry arguments take, and whether to show the terminator.
            WriteShadowingRegion op_printer.write_shadowing_region(Region, [Value], Bool) -> try Unit;
            // Each leaves out the names given, segment sizes, and attributes at their defaults.
            WriteAttrDict op_printer.write_attr_dict(Op, [Str]) -> Unit;
            WriteKeywordAttrDict op_printer.write_attr_dict_with_keyword(Op, [Str]) -> Unit;
            WriteBareAttrDict op_printer.write_attr_dict_with_bare_enums(Op, [Str]) -> Unit;
            WritePropDict op_printer.write_prop_dict(Op, [Str]) -> Unit;

            // For results and entry arguments alike. An empty hint is none.
            NameValue names.name(Value, Str) -> Unit;
            // `read`, `write`, `allocate` or `free`, on a value or on memory in general, and maybe of a
            // named resource.
            AddEffect effects.add[cx](Str, {Value}, {Str}) -> Unit;
        }
    };
}
pub(crate) use with_primitives;
