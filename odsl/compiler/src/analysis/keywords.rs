//! The words of the language, by where they can stand. A test keeps them in step with the grammar.

/// At the start of a file.
pub(super) const HEADER: &str = "dialect partial library";

/// At the start of an item.
pub(super) const ITEM: &str = "op type attribute class trait interface constraint const fn syntax \
    enum flags import feature view for extern instruction encoding target registers operand \
    modifier datatype extend hook rule constants pass option convert illegal legal retype version \
    open supply";

/// At the start of a statement.
pub(super) const STATEMENT: &str =
    "require let for table if match poison undefined inexact unfolded";

/// At the start of a member of an op, a type, an attribute or a class.
pub(super) const MEMBER: &str = "operand result attr param region successor var syntax fn verify \
    generic hide infer builder effect name terminator default available alias allow loose means rule \
    bytecode cache";

/// At the start of a member of an instruction, a target or a class.
pub(super) const ISA_MEMBER: &str =
    "operand result modifier syntax bits width mnemonic comment available";

/// At the start of an expression.
pub(super) const EXPRESSION: &str = "if match not fold build true false absent self it vector \
    tensor memref complex array dense affine_map";

/// After a name or an expression.
pub(super) const JOINT: &str = "and or implies where in is not as else at for if called sized of \
    sep shown regions symbols on note";

/// In a format, beside the directives that take places.
pub(super) const FORMAT: &str = "attr-dict attr-dict-with-keyword attr-dict-with-bare-enums \
    prop-dict operands results regions successors params oilist indented for let set when require \
    parse-only print-only";

/// Those after which a word that starts an item or a member is still a keyword.
pub(super) const PREFIX: &str = "partial open supply intrinsic extern extend hook loose default \
    means";

/// Those that a name follows, whatever it is spelt like.
pub(super) const NAMING: &str = "dialect library op type attribute class trait interface \
    constraint const fn enum flags import feature view instruction encoding target registers operand \
    modifier datatype rule pass option let result attr param region successor var infer builder \
    effect name bits sized as fold build";

/// Whether one of the `lists` has `word`.
pub(super) fn has(lists: &[&str], word: &str) -> bool {
    lists.iter().flat_map(|list| list.split_ascii_whitespace()).any(|it| it == word)
}

/// Every word that completion can offer as a keyword.
pub fn keywords() -> impl Iterator<Item = &'static str> {
    let lists = [HEADER, ITEM, STATEMENT, MEMBER, ISA_MEMBER, EXPRESSION, JOINT, FORMAT];
    lists.into_iter().flat_map(str::split_whitespace)
}
