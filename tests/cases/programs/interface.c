// The other side of the C interface in `memory.mlir`.
#include <stdint.h>

typedef struct { int32_t *allocated, *aligned; int64_t offset, sizes[2], strides[2]; } Matrix;
typedef struct { int32_t *allocated, *aligned; int64_t offset; } Cell;
typedef struct { int64_t rows, columns; } Shape;

void _mlir_ciface_shape_of(Shape *result, Matrix *matrix);

void _mlir_ciface_corner_in_c(Cell *result, Matrix *matrix) {
    Shape shape;
    _mlir_ciface_shape_of(&shape, matrix);
    int64_t last = (shape.rows - 1) * matrix->strides[0] + (shape.columns - 1) * matrix->strides[1];
    *result = (Cell){matrix->allocated, matrix->aligned, matrix->offset + last};
}
