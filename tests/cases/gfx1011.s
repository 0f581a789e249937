.text
# Each encoding, and each way to write an operand.
v_dot2c_f32_f16 v0, 0.5, v255 ; an inline constant
v_dot2c_f32_f16_e32 v[3], 25e-1, v[4:4] // a literal
v_dot4c_i32_i8 v1, /* an expression */ (0x10 + 0b11) * -2 | ~010 >> 60, v2
v_dot4c_i32_i8 v1, lit(2), v2
v_dot4c_i32_i8 v1, src_lds_direct, v2
v_dot2c_f32_f16 v1, -|v2|, abs(v3) quad_perm:[3,2,1,0] row_mask:0x5 bank_mask:0xa fi:1
v_dot4c_i32_i8_dpp v1, v2, v3 row_shl:15 bound_ctrl:1
v_dot4c_i32_i8 v1, v2, v3 row_half_mirror
v_dot2c_f32_f16 v1, v2, v3 dpp8:[0,1,2,3,7,6,5,4] fi:1
v_dot4c_i32_i8 v1, v2, v3 dpp8:[7,7,7,7,0,0,0,0]
v_dot2_f32_f16 v0, s105, ttmp15, v9 op_sel:[1,0,1] op_sel_hi:[0,1] neg_lo:[1] neg_hi:[0,0,1] clamp
v_dot2_i32_i16 v0, -16, 64, vcc_lo
v_dot2_u32_u16 v0, 0x1234, m0, 0x1234
v_dot4_i32_i8 v0, exec_hi, null, -4.0
v_dot4_u32_u8 v0, src_scc, v1, 0.15915494
v_dot8_i32_i4 v0, v1, v2, v3 clamp
v_dot8_u32_u4 v0, 0xffffffef, v2, src_shared_base
