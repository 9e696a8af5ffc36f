//! Names the code at a place in a way that outlives moved lines, comments and formatting.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::source::SourceFile;

/// Words that are no part of the operand that follows them.
const KEYWORDS: [&str; 13] = [
    "if", "else", "while", "match", "return", "break", "in", "mut", "yield", "let", "for", "move",
    "as",
];

/// One file, as expressions in items.
pub struct Expressions {
    file: SourceFile,
    items: Vec<Item>,
    /// For each token, the innermost of `items` that holds it.
    item_of: Vec<usize>,
    /// The tokens that rustfmt neither adds nor removes.
    lasting: Vec<usize>,
    line_starts: Vec<usize>,
}

#[derive(Default)]
struct Item {
    /// With the items around it, as in `tests::Table::find`. The file itself has an empty path.
    path: String,
    /// The tokens from its keyword to its opening brace.
    header: Range<usize>,
}

/// A call with its receiver and its arguments, or else an operand or a whole item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expression {
    item: usize,
    tokens: Range<usize>,
    /// Its part of the tokens that last.
    lasting: Range<usize>,
}

impl Expressions {
    /// A file that is not Rust has no expressions.
    pub fn new(text: String) -> Self {
        let file = SourceFile::new(text);
        let (mut items, mut item_of) = (vec![Item::default()], vec![0; file.tokens.len()]);
        for (keyword, _) in file.words() {
            if let Some((name, body)) = item_at(&file, keyword) {
                let outer = &items[item_of[keyword]].path;
                let path = if outer.is_empty() { name } else { format!("{outer}::{name}") };
                item_of[keyword..=file.tokens[body].partner].fill(items.len());
                items.push(Item { path, header: keyword..body });
            }
        }
        let lasts = |&index: &usize| {
            !matches!(file.at(index), "(" | ")" | "[" | "]" | "{" | "}" | "," | ";" | "|")
        };
        let lasting = (0..file.tokens.len()).filter(lasts).collect();
        let first = file.text.len() - file.text.trim_start_matches('\u{feff}').len();
        let later = file.text.match_indices('\n').map(|(offset, _)| offset + 1);
        let line_starts = std::iter::once(first).chain(later).collect();
        Expressions { file, items, item_of, lasting, line_starts }
    }

    /// The expression at a place. `column` is 0 if it is not known, and `method` may be empty.
    pub fn at(&self, line: u32, column: u32, method: &str) -> Option<Expression> {
        let Expressions { file, line_starts, .. } = self;
        let start = *line_starts.get((line as usize).checked_sub(1)?)?;
        let end = line_starts.get(line as usize).copied().unwrap_or(file.text.len());
        let token_from = |offset| file.tokens.partition_point(|token| token.start < offset);
        let on_line = token_from(start)..token_from(end);

        let exact = offsets_of_column(&file.text[start..end], column).filter_map(|offset| {
            file.tokens.binary_search_by_key(&(start + offset), |token| token.start).ok()
        });
        let exact: Vec<usize> = exact.collect();
        let is_method = |&it: &usize| file.at(it) == method;
        let is_a_call = |&it: &usize| {
            file.at(it) == "for" || (file.is_word(it) && matches!(file.at(it + 1), "(" | "!"))
        };
        let token = (exact.iter().copied().find(is_method))
            .or_else(|| exact.iter().copied().find(is_a_call))
            .or_else(|| exact.first().copied())
            .or_else(|| on_line.clone().find(is_method))
            .or_else(|| on_line.clone().find(is_a_call))
            .or_else(|| on_line.clone().next())?;
        Some(self.around((token..file.tokens.len()).find(|&it| self.is_a_start(it))?))
    }

    /// Each expression in the items that have this path, in the order of the file.
    pub fn in_item(&self, path: &str) -> Vec<Expression> {
        let is_meant: Vec<bool> = self.items.iter().map(|item| item.path == path).collect();
        let tokens = (0..self.item_of.len()).filter(|&it| is_meant[self.item_of[it]]);
        let all = tokens.filter(|&it| self.is_a_start(it)).map(|it| self.around(it));
        let distinct: BTreeMap<_, _> = all.map(|it| (it.position(), it)).collect();
        distinct.into_values().collect()
    }

    /// The path of the item that holds `expression`.
    pub fn item(&self, expression: &Expression) -> &str {
        &self.items[expression.item].path
    }

    /// Whether `expression` is a whole function or `impl`.
    pub fn is_an_item(&self, expression: &Expression) -> bool {
        expression.item > 0 && expression.tokens.start == self.items[expression.item].header.start
    }

    /// Its words, which are the same however it is formatted.
    pub fn words(&self, expression: &Expression) -> String {
        self.spelt(expression.lasting.clone())
    }

    /// Up to `count` such words before it, and as many after it.
    pub fn words_around(&self, expression: &Expression, count: usize) -> [String; 2] {
        let Range { start, end } = expression.lasting;
        [start.saturating_sub(count)..start, end..self.lasting.len().min(end + count)]
            .map(|range| self.spelt(range))
    }

    /// The name that it calls, or else its last name.
    pub fn name(&self, expression: &Expression) -> &str {
        let Range { start, end } = expression.tokens;
        let outermost = self.file.siblings_from(start).take_while(|&it| it < end);
        outermost.filter(|&it| self.file.is_word(it)).last().map_or("", |it| self.file.at(it))
    }

    /// Its text on one line, without comments.
    pub fn text(&self, expression: &Expression) -> String {
        let (file, mut text) = (&self.file, String::new());
        for index in expression.tokens.clone() {
            let is_apart = index > expression.tokens.start
                && file.tokens[index - 1].end < file.tokens[index].start
                && !matches!(file.at(index), "." | ")" | "]")
                && !matches!(file.before(index, 1), "(" | "[");
            text.extend([if is_apart { " " } else { "" }, file.at(index)]);
        }
        text.replace(['\r', '\n'], "")
    }

    fn spelt(&self, lasting: Range<usize>) -> String {
        let words: Vec<&str> = self.lasting[lasting].iter().map(|&it| self.file.at(it)).collect();
        // A string over several lines has the line ends of the checkout.
        words.join(" ").replace('\r', "")
    }

    /// A closing brace counts, since values are dropped there.
    fn is_a_start(&self, token: usize) -> bool {
        match self.file.at(token) {
            "(" | "[" | "}" => true,
            text => text != "mut" && self.file.is_atom(token),
        }
    }

    fn around(&self, token: usize) -> Expression {
        let item = self.item_of[token];
        let header = &self.items[item].header;
        let tokens = if header.contains(&token) {
            header.start..self.file.tokens[header.end].partner + 1
        } else if self.file.at(token) == "}" {
            token..token + 1
        } else if let Some(body) = body_of_loop(&self.file, token) {
            token..body
        } else {
            start_of_chain(&self.file, token)..end_of_call(&self.file, token)
        };
        let count_before = |token| self.lasting.partition_point(|&it| it < token);
        Expression { item, lasting: count_before(tokens.start)..count_before(tokens.end), tokens }
    }
}

impl Expression {
    /// What is equal for two expressions of one file only if they are the same.
    pub fn position(&self) -> (usize, usize) {
        (self.lasting.start, self.lasting.end)
    }
}

/// The bytes of `line` that `column` may mean. `Location` counts display columns, the compiler's
/// messages count characters, and a backtrace counts bytes.
pub fn offsets_of_column(line: &str, column: u32) -> impl Iterator<Item = usize> {
    let widths: [fn(char) -> u32; 3] =
        [SourceFile::display_width, |_| 1, |it| it.len_utf8() as u32];
    widths.into_iter().filter_map(move |width| {
        let mut next = 1;
        let mut starts = line.char_indices().map(|(offset, character)| {
            next += width(character);
            (offset, next - width(character))
        });
        starts.find(|&(_, start)| start == column).map(|(offset, _)| offset)
    })
}

/// The name and the body of the item that starts at `keyword`.
fn item_at(file: &SourceFile, keyword: usize) -> Option<(String, usize)> {
    let body = || {
        let mut header = file.siblings_from(keyword).take_while(|&it| file.at(it) != ";");
        header.find(|&it| file.at(it) == "{")
    };
    let starts_an_item = matches!(file.before(keyword, 1), "" | "{" | "}" | ";" | "]" | "unsafe");
    match file.at(keyword) {
        "fn" => Some((file.at(keyword + 1).to_owned(), file.body_of(keyword)?)),
        "mod" | "trait" => Some((file.at(keyword + 1).to_owned(), body()?)),
        "macro_rules" => Some((format!("{}!", file.at(keyword + 2)), body()?)),
        "impl" if starts_an_item => {
            let (body, mut name) = (body()?, String::new());
            let first = after_angles(file, keyword + 1).unwrap_or(keyword + 1);
            for index in (first..body).take_while(|&it| file.at(it) != "where") {
                let is_trailing = file.at(index) == "," && matches!(file.at(index + 1), ">" | ")");
                let is_apart = file.is_word(index)
                    && name.ends_with(|it: char| it.is_alphanumeric() || "_>),".contains(it));
                if !is_trailing {
                    name.extend([if is_apart { " " } else { "" }, file.at(index)]);
                }
            }
            Some((name, body))
        }
        _ => None,
    }
}

/// The opening brace of the `for` loop that starts at `keyword`.
fn body_of_loop(file: &SourceFile, keyword: usize) -> Option<usize> {
    let is_a_loop = file.at(keyword) == "for" && file.at(keyword + 1) != "<";
    let tokens = file.siblings_from(keyword).take_while(|_| is_a_loop);
    tokens.skip_while(|&it| file.at(it) != "in").find(|&it| file.at(it) == "{")
}

/// The token after the `<...>` that opens at `open`.
fn after_angles(file: &SourceFile, open: usize) -> Option<usize> {
    let mut depth = 0;
    let mut tokens = file.siblings_from(open).take_while(|_| file.at(open) == "<");
    let close = tokens.find(|&it| {
        depth += angle(file, it);
        depth == 0
    });
    Some(close? + 1)
}

/// The `::` before the `<...>` that closes at `close`, as its first token.
fn start_of_turbofish(file: &SourceFile, close: usize) -> Option<usize> {
    /// A `>` is more often a comparison, which has no partner to find.
    const LONGEST: usize = 200;
    let mut depth = angle(file, close);
    let mut tokens = file.siblings_before(close).take(if depth < 0 { LONGEST } else { 0 });
    let open = tokens.find(|&it| {
        depth += angle(file, it);
        depth == 0
    })?;
    (file.before(open, 1) == ":" && file.before(open, 2) == ":").then(|| open - 2)
}

fn angle(file: &SourceFile, token: usize) -> i32 {
    match file.at(token) {
        "<" => 1,
        ">" if !matches!(file.before(token, 1), "-" | "=") => -1,
        _ => 0,
    }
}

/// The first token of the receiver of the name or the group at `token`.
fn start_of_chain(file: &SourceFile, mut token: usize) -> usize {
    // The start of the last piece of an operand that ends just before `next`.
    let piece_before = |next: usize| {
        let mut last = next.checked_sub(1)?;
        while file.at(last) == "?" {
            last = last.checked_sub(1)?;
        }
        if file.at(last) == ">" {
            last = start_of_turbofish(file, last)?.checked_sub(1)?;
        }
        match file.at(last) {
            ")" | "]" | "}" => Some(file.tokens[last].partner),
            text => (file.is_atom(last) && !KEYWORDS.contains(&text)).then_some(last),
        }
    };
    loop {
        let earlier = match (file.before(token, 2), file.before(token, 1)) {
            (_, "!") if matches!(file.at(token), "(" | "[" | "{") => {
                piece_before(token - 1).filter(|&it| file.is_word(it))
            }
            (_, last) if matches!(file.at(token), "(" | "[") && last != "}" => piece_before(token),
            (".", ".") => None,
            (_, ".") => piece_before(token - 1),
            (":", ":") => piece_before(token - 2),
            _ => None,
        };
        match earlier {
            Some(earlier) => token = earlier,
            None => return token,
        }
    }
}

/// The token after the first arguments that follow the path or the fields at `token`.
fn end_of_call(file: &SourceFile, mut token: usize) -> usize {
    while !matches!(file.at(token), "(" | "[" | "{") {
        token = match [1, 2, 3].map(|distance| file.at(token + distance)) {
            _ if KEYWORDS.contains(&file.at(token)) => return token + 1,
            ["(" | "[", ..] => token + 1,
            ["!", "(" | "[" | "{", _] => token + 2,
            [".", ..] if file.is_atom(token + 2) => token + 2,
            [":", ":", "<"] => match after_angles(file, token + 3) {
                Some(after) => after - 1,
                None => return token + 1,
            },
            [":", ":", _] if file.is_atom(token + 3) => token + 3,
            _ => return token + 1,
        };
    }
    file.tokens[token].partner + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The item, the text and the words of the expression that follows the `@` in `marked`.
    fn marked(marked: &str) -> [String; 3] {
        let file = Expressions::new(marked.replace('@', ""));
        let (line, column) = file.file.position(marked.find('@').unwrap());
        let found = file.at(line, column, "sort").unwrap();
        let item = file.item(&found);
        assert!(file.in_item(item).iter().any(|it| it.position() == found.position()), "{marked}");
        [item.to_owned(), file.text(&found), file.words(&found)]
    }

    #[test]
    fn an_expression_is_a_call_with_its_receiver_and_its_arguments() {
        for (statement, text) in [
            ("let a = 1 + self.b[0].@c(d, e).f();", "self.b[0].c(d, e)"),
            ("if !(a).@b() {}", "(a).b()"),
            ("if a {} (b).@c();", "(b).c()"),
            ("a.b::<Vec<_>>()?.@c::<u8>();", "a.b::<Vec<_>>()?.c::<u8>()"),
            ("for x in @&mut self.map { a() }", "self.map"),
            ("@for A { b } in &c { d() }", "for A { b } in &c"),
            ("\t\t@for (k, _) in m {}", "for (k, _) in m"),
            ("for x in 0..a.@b() {}", "a.b()"),
            ("match a { B => (c).@d() }", "(c).d()"),
            ("return vec![1].@b();", "vec![1].b()"),
            ("@Vec::<u8>::from(a).b();", "Vec::<u8>::from(a)"),
            ("@println!(\"{a:?}\");", "println!(\"{a:?}\")"),
            ("\t\t\"宽\"; a.b(); c.@sort(); d.sort();", "c.sort()"),
        ] {
            assert_eq!(marked(&format!("fn f() {{\n{statement}\n}}"))[1], text);
        }
    }

    #[test]
    fn an_item_is_named_with_those_around_it() {
        for (source, item) in [
            ("mod a { impl<T: Fn() -> u8> B<T,> where T: C { fn d() { @e() } } }", "a::B<T>::d"),
            ("impl Ord for &mut A { fn b(c: impl D) -> impl E { @f() } }", "Ord for&mut A::b"),
            ("macro_rules! a { () => { @b() } }", "a!"),
            ("mod a; fn b(); static C: u8 = @d();", ""),
        ] {
            assert_eq!(marked(source)[0], item);
        }
    }

    #[test]
    fn a_place_in_a_header_means_the_whole_item() {
        assert_eq!(
            marked("@impl A for B { fn c() {} } fn d() {}")[1],
            "impl A for B { fn c() {} }"
        );
    }

    #[test]
    fn what_rustfmt_changes_is_not_among_the_words() {
        let [_, _, words] = marked(
            "fn f() { ((a)).b(vec!(1)).@c(|d| match d { | E => { g(\"\r\n\") } F => return }) }",
        );
        let formatted = "\u{feff}// New.\nfn f() {\n (a)\n .b(vec![1,]) /* c() */\n .@c(|d| {\n \
                         match d { E => g(\"\n\"), F => { return; } }\n },)\n}";
        assert_eq!(marked(formatted)[2], words);
    }

    #[test]
    fn any_place_in_any_text_gives_an_expression_or_nothing() {
        for text in ["", "?.a", ">(", "!()", "::a::<", "a.", "fn", "impl {}", "impl<", "> ()", "&"]
        {
            let file = Expressions::new(text.to_owned());
            for found in (0..8).filter_map(|column| file.at(1, column, "")).chain(file.in_item(""))
            {
                assert!(text.contains(file.name(&found)) && !file.text(&found).is_empty());
            }
            assert_eq!((file.at(0, 0, ""), file.at(2, 0, "")), (None, None));
        }
    }
}
