%x, %n, %p, %shared = "test.source"() : () -> (f32, i32, i1, !llvm.ptr<3>)
%lane = nvvm.read.ptx.sreg.laneid : i32
%thread = nvvm.read.ptx.sreg.tid.x range <i32, 0, 256> : i32
%inverse = nvvm.rcp.approx.ftz.f %x : f32
%other = nvvm.shfl.sync bfly %n, %x, %n, %n : f32 -> f32
%votes = nvvm.vote.sync ballot %n, %p -> i32
nvvm.bar.warp.sync %n : i32
nvvm.cp.async.commit.group
nvvm.cp.async.wait.group 2
nvvm.mbarrier.inval %shared : !llvm.ptr<3>
