#[odsl::dialect]
mod toy {
    /// ```mlir
    /// toy.count 1.5
    /// ```
    #[op]
    #[syntax($size attr-dict)]
    struct CountOp {
        #[attr]
        size: i32,
    }
}
