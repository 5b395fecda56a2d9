//! The system's fonts, which are looked for only once a drawing has text.

use std::sync::{Arc, LazyLock};

use resvg::usvg::FontdbResolver;
use resvg::usvg::fontdb::{Database, Family};

static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    // Text whose families are missing is set in the serif one, and dropped if that is missing too.
    let families = || fonts.faces().flat_map(|face| &face.families).map(|(name, _)| name);
    if !families().any(|name| name == fonts.family_name(&Family::Serif))
        && let Some(stand_in) = families().min_by_key(|name| (!name.contains("Serif"), name.len())).cloned()
    {
        fonts.set_serif_family(stand_in);
    }
    Arc::new(fonts)
});

pub(super) static SYSTEM: LazyLock<FontdbResolver> =
    LazyLock::new(|| FontdbResolver::new(|| Arc::clone(&FONTS)));

pub(super) fn are_missing() -> bool {
    FONTS.is_empty()
}
