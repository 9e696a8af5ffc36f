//! Tables that are proved sorted at compile time.

use super::Sorted;

/// A [`Sorted`] view of a constant table, proved at compile time.
///
/// The first argument is the element type: an integer type, `char` or `&str`. The second is a constant
/// array or slice. Elements may tie.
///
/// **Cost:** none at run time, with checks off or on. Keep the result in a `static`, so that its index
/// lasts. **Bad input:** a table that is out of order is a build error, which names the two elements.
///
/// ```
/// use ordcheck::{Sorted, sorted_table};
///
/// static KEYWORDS: Sorted<&str> = sorted_table!(&str, ["as", "break", "const"]);
/// assert_eq!(KEYWORDS.binary_search("break"), Ok(1));
///
/// const SQUARES: [u32; 4] = [0, 1, 4, 9];
/// assert!(sorted_table!(u32, SQUARES).contains(&4));
/// ```
///
/// This fails with `the table is not sorted: element 2 ("break") sorts before element 1 ("const")`:
///
/// ```compile_fail,E0080
/// let keywords = ordcheck::sorted_table!(&str, ["as", "const", "break"]);
/// ```
#[macro_export]
macro_rules! sorted_table {
    ($element:ty, $table:expr $(,)?) => {{
        // An item, unlike a `const` block, is evaluated by `cargo check` and in dead code.
        #[allow(long_running_const_eval, clippy::declare_interior_mutable_const)]
        const __SORTED_TABLE: $crate::Sorted<'static, $element> =
            $crate::Sorted::<$element>::__table(&$table);
        __SORTED_TABLE
    }};
}

/// The longest quotation of a string in a message, in bytes.
const MAX_QUOTE: usize = 80;

/// A message built without `format!`, which constants cannot call.
struct Message {
    bytes: [u8; 2 * MAX_QUOTE + 160],
    len: usize,
}

impl Message {
    const fn new() -> Self {
        Self { bytes: [0; _], len: 0 }
    }

    const fn text(&mut self, text: &str) -> &mut Self {
        let free = self.bytes.split_at_mut(self.len).1;
        free.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        self.len += text.len();
        self
    }

    const fn unsigned(&mut self, value: u128) -> &mut Self {
        if value >= 10 {
            self.unsigned(value / 10);
        }
        self.text(((b'0' + (value % 10) as u8) as char).encode_utf8(&mut [0]))
    }

    const fn signed(&mut self, value: i128) -> &mut Self {
        self.text(if value < 0 { "-" } else { "" }).unsigned(value.unsigned_abs())
    }

    const fn character(&mut self, value: char) -> &mut Self {
        self.text("'").text(value.encode_utf8(&mut [0; 4])).text("'")
    }

    const fn string(&mut self, value: &str) -> &mut Self {
        let mut end = if value.len() < MAX_QUOTE { value.len() } else { MAX_QUOTE };
        while !value.is_char_boundary(end) {
            end -= 1;
        }
        let cut = if end < value.len() { "…" } else { "" };
        self.text("\"").text(value.split_at(end).0).text(cut).text("\"")
    }

    #[track_caller]
    const fn fail(&self) -> ! {
        match str::from_utf8(self.bytes.split_at(self.len).0) {
            Ok(message) => panic!("{}", message),
            Err(_) => panic!("the table is not sorted"),
        }
    }
}

const fn text_is_less(a: &str, b: &str) -> bool {
    let (mut a, mut b) = (a.as_bytes(), b.as_bytes());
    loop {
        match (a, b) {
            ([x, a_rest @ ..], [y, b_rest @ ..]) if *x == *y => (a, b) = (a_rest, b_rest),
            ([x, ..], [y, ..]) => return *x < *y,
            _ => return !b.is_empty(),
        }
    }
}

/// One copy for each type, since a constant cannot call `Ord`.
macro_rules! tables {
    ($($element:ty),+; |$a:ident, $b:ident| $is_less:expr; $show:ident as $shown:ty) => {$(
        impl Sorted<'static, $element> {
            /// The implementation of `sorted_table!`. Exempt from the compatibility promise.
            #[doc(hidden)]
            #[track_caller]
            pub const fn __table(items: &'static [$element]) -> Self {
                let (mut index, len) = (1, items.len());
                while index < len {
                    let ($a, $b) = (items[index], items[index - 1]);
                    if $is_less {
                        Message::new()
                            .text("the table is not sorted: element ")
                            .unsigned(index as u128)
                            .text(" (")
                            .$show($a as $shown)
                            .text(") sorts before element ")
                            .unsigned(index as u128 - 1)
                            .text(" (")
                            .$show($b as $shown)
                            .text(")")
                            .fail();
                    }
                    index += 1;
                }
                Self::from_proved(items)
            }
        }
    )+};
}

tables!(u8, u16, u32, u64, u128, usize; |a, b| a < b; unsigned as u128);
tables!(i8, i16, i32, i64, i128, isize; |a, b| a < b; signed as i128);
tables!(char; |a, b| a < b; character as char);
tables!(&'static str; |a, b| text_is_less(a, b); string as &str);
