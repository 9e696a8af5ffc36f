// 100 tests, each making one look-up in a shared table. libtest gives each a thread.
use ordcheck::prelude::*;
use std::sync::LazyLock;
static TABLE: LazyLock<Vec<(u64, u32)>> = LazyLock::new(|| (0..1_000_000).map(|k| (k, 1)).collect());
pub fn has(key: u64) -> bool { TABLE.checked().binary_search_by_key(&key, |row| row.0).is_ok() }
macro_rules! tests { ($($name:ident)*) => { $(#[test] fn $name() { assert!(has(7)) })* } }
tests!(t0 t1 t2 t3 t4 t5 t6 t7 t8 t9 t10 t11 t12 t13 t14 t15 t16 t17 t18 t19 t20 t21 t22 t23 t24 t25 t26 t27 t28 t29 t30 t31 t32 t33 t34 t35 t36 t37 t38 t39 t40 t41 t42 t43 t44 t45 t46 t47 t48 t49 t50 t51 t52 t53 t54 t55 t56 t57 t58 t59 t60 t61 t62 t63 t64 t65 t66 t67 t68 t69 t70 t71 t72 t73 t74 t75 t76 t77 t78 t79 t80 t81 t82 t83 t84 t85 t86 t87 t88 t89 t90 t91 t92 t93 t94 t95 t96 t97 t98 t99);
