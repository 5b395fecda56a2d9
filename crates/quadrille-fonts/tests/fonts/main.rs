//! Font files and the system's fonts, through the traits that layout uses.

mod colour;
mod damage;
mod files;
mod painting;
mod shaping;
mod styles;
mod support;
#[cfg(target_os = "linux")]
mod system;
