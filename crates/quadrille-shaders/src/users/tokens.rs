//! Cuts WGSL or GLSL into words and marks, and edits it without losing track of where anything was.

use std::ops::Range;

/// Goes before a user's names, so that none is one of ours.
pub const OWN: &str = "qd0_";

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: usize,
    /// How many braces and round brackets are open before it.
    pub depth: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn is_name(&self) -> bool {
        self.text.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
    }
}

/// A source's tokens, and the edits that are to be made to them.
pub struct Tokens<'a> {
    pub source: &'a str,
    pub all: Vec<Token<'a>>,
    /// What takes the place of each.
    replacements: Vec<Option<String>>,
}

impl<'a> Tokens<'a> {
    /// Block comments nest in WGSL, and not in GLSL.
    pub fn new(source: &'a str, comments_nest: bool) -> Self {
        let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
        let (mut all, mut start, mut depth) = (Vec::new(), 0, 0usize);
        while let Some(first) = source[start..].chars().next() {
            let rest = &source[start..];
            if rest.starts_with("//") {
                start += rest.find('\n').unwrap_or(rest.len());
            } else if rest.starts_with("/*") {
                start += comment_length(rest.as_bytes(), comments_nest);
            } else {
                let word = rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
                let text = &rest[..word.max(first.len_utf8())];
                all.extend((!first.is_whitespace()).then_some(Token { text, start, depth }));
                depth =
                    (depth + usize::from("{(".contains(first))).saturating_sub("})".contains(first).into());
                start += text.len();
            }
        }
        Self { source, replacements: vec![None; all.len()], all }
    }

    /// Empty where there is no token.
    pub fn text(&self, index: usize) -> &'a str {
        self.all.get(index).map_or("", |token| token.text)
    }

    pub fn before(&self, index: usize) -> &'a str {
        self.text(index.wrapping_sub(1))
    }

    /// Whether the tokens from `index` on are these.
    pub fn are(&self, index: usize, texts: &[&str]) -> bool {
        (index..).zip(texts).all(|(index, text)| self.text(index) == *text)
    }

    /// The first from `index` on that is `text`, or else the last.
    pub fn next(&self, index: usize, text: &str) -> usize {
        (index..self.all.len()).find(|&index| self.text(index) == text).unwrap_or(self.all.len() - 1)
    }

    /// The first on a later line than `index`. A backslash at the end of a line joins it to the next.
    pub fn end_of_line(&self, index: usize) -> usize {
        let begins_line = |&next: &usize| {
            let last = self.all[next - 1];
            last.text != "\\" && self.source[last.end()..self.all[next].start].contains('\n')
        };
        (index + 1..self.all.len()).find(begins_line).unwrap_or(self.all.len())
    }

    pub fn places_of(&self, text: &str) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(move |&index| self.text(index) == text)
    }

    pub fn is_edited(&self, index: usize) -> bool {
        self.replacements[index].is_some()
    }

    pub fn replace(&mut self, index: usize, text: impl Into<String>) {
        self.replacements[index] = Some(text.into());
    }

    pub fn remove(&mut self, indices: Range<usize>) {
        self.replacements[indices].fill(Some(String::new()));
    }

    pub fn fault(&self, index: usize, message: impl ToString) -> super::Fault {
        super::Fault::at(self.source, self.all[index].start, message)
    }

    /// The source with its edits, between two other texts.
    pub fn edited(&self, head: &str, tail: &str) -> Edited<'a> {
        let (mut text, mut seams, mut copied) = (String::from(head), vec![(head.len(), 0)], 0);
        for (token, replacement) in self.all.iter().zip(&self.replacements) {
            let Some(replacement) = replacement else { continue };
            text.extend([&self.source[copied..token.start], replacement]);
            copied = token.end();
            seams.push((text.len(), copied));
        }
        text += &self.source[copied..];
        let end = text.len();
        Edited { source: self.source, text: text + "\n" + tail, seams, end }
    }
}

fn comment_length(text: &[u8], comments_nest: bool) -> usize {
    let (mut at, mut open) = (2, 1);
    while open > 0 && at < text.len() {
        (at, open) = match &text[at..] {
            [b'*', b'/', ..] => (at + 2, open - 1),
            [b'/', b'*', ..] if comments_nest => (at + 2, open + 1),
            _ => (at + 1, open),
        };
    }
    at
}

/// A text for naga, and the way back from it to the user's.
pub struct Edited<'a> {
    pub source: &'a str,
    pub text: String,
    /// Where each unedited stretch begins, in the text and in the source.
    seams: Vec<(usize, usize)>,
    end: usize,
}

impl Edited<'_> {
    /// `None` in the head and the tail.
    pub fn origin_of(&self, offset: usize) -> Option<usize> {
        let (edited, original) = self.seams.iter().rfind(|(edited, _)| *edited <= offset)?;
        (offset <= self.end + 1).then(|| original + offset - edited)
    }
}
