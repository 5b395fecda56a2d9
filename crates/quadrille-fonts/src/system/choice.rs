//! Which family draws a cluster.

use std::collections::HashMap;

use skrifa::Font;
use skrifa::raw::TableProvider;
use unicode_script::UnicodeScript;

use super::catalogue::{CATALOGUE, FamilyId};
use super::names::{Name, SANS_SERIF};
use super::presentation::Presentation;
use crate::files::{FileFace, repertoire, runs};

/// Marks combine without end, so the memory of fallbacks starts afresh at this size.
const MAX_REMEMBERED: usize = 1 << 14;

pub(super) struct Chooser {
    /// Never empty.
    listed: Vec<Listed>,
    weight: u16,
    is_italic: bool,
    fallbacks: HashMap<Box<str>, Option<FamilyId>>,
}

struct Listed {
    id: FamilyId,
    font: &'static Font,
    is_generic: bool,
}

impl Chooser {
    pub(super) fn new(names: &[Name], weight: u16, is_italic: bool) -> Self {
        let mut chooser = Self { listed: Vec::new(), weight, is_italic, fallbacks: HashMap::new() };
        chooser.listed = names.iter().filter_map(|name| chooser.find(name)).collect();
        if chooser.listed.is_empty() {
            let id = CATALOGUE.built_in();
            let built_in = || Listed { id, font: chooser.font(id), is_generic: true };
            chooser.listed = vec![chooser.find(&Name::Generic(SANS_SERIF)).unwrap_or_else(built_in)];
        }
        chooser
    }

    pub(super) fn first(&self) -> FamilyId {
        self.listed[0].id
    }

    pub(super) fn face(&self, id: FamilyId) -> FileFace {
        FileFace::new(CATALOGUE.family(id), self.weight, self.is_italic)
    }

    /// `None` for an invisible cluster, which any family will do for.
    pub(super) fn choose(&mut self, cluster: &str, before: Option<FamilyId>) -> Option<FamilyId> {
        let base = cluster.chars().find(|&character| !repertoire::is_ignorable(character))?;
        // If no font has all of its marks, one may still have its letter.
        let chosen =
            self.having(cluster, before).or_else(|| self.having(base.encode_utf8(&mut [0; 4]), before));
        Some(chosen.unwrap_or(self.first()))
    }

    fn having(&mut self, cluster: &str, before: Option<FamilyId>) -> Option<FamilyId> {
        let look = Presentation::of(cluster);
        let suits = |font: &Font| has_colour(font) == look.is_emoji;
        // Whoever asks for `sans-serif` has not asked for its black and white smileys.
        let is_bound_by_look = |listed: &Listed| look.is_explicit || (look.is_emoji && listed.is_generic);
        let mut listed = self.listed.iter().filter(|listed| repertoire::has(listed.font, cluster));
        if let Some(listed) = listed.find(|listed| !is_bound_by_look(listed) || suits(listed.font)) {
            return Some(listed.id);
        }
        // What scripts share, such as the Arabic tatweel, must match the letter before it.
        if let Some(font) = before.map(|id| self.font(id))
            && runs::script_of(cluster).is_none()
            && suits(font)
            && repertoire::has(font, cluster)
        {
            return before;
        }
        if let Some(&known) = self.fallbacks.get(cluster) {
            return known;
        }
        let listed = self.listed.iter().map(|listed| listed.id);
        let order = listed.chain(made_for_script(cluster)).chain(0..=CATALOGUE.built_in());
        let mut able = order.filter(|&id| repertoire::has(self.font(id), cluster)).peekable();
        let first_able = able.peek().copied();
        let fallback = able.find(|&id| suits(self.font(id))).or(first_able);
        if self.fallbacks.len() == MAX_REMEMBERED {
            self.fallbacks.clear();
        }
        self.fallbacks.insert(cluster.into(), fallback);
        fallback
    }

    fn find(&self, name: &Name) -> Option<Listed> {
        let is_generic = matches!(name, Name::Generic(_));
        let ids = name.candidates().into_iter().filter_map(|family| CATALOGUE.find(family));
        ids.map(|id| Listed { id, font: self.font(id), is_generic }).find(|found| found.font.num_glyphs() > 0)
    }

    fn font(&self, id: FamilyId) -> &'static Font {
        CATALOGUE.family(id).nearest(self.weight, self.is_italic).font()
    }
}

/// A font made for one script has all of it, so that a word does not change fonts halfway.
fn made_for_script(cluster: &str) -> Option<FamilyId> {
    let script = cluster.chars().next()?.script().full_name().replace('_', " ");
    CATALOGUE.find(&format!("Noto Sans {script}"))
}

fn has_colour(font: &Font) -> bool {
    let tables = font.tables();
    tables.colr().is_ok() || tables.cbdt().is_ok() || tables.sbix().is_ok()
}
