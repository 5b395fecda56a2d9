use std::fs;
use std::path::Path;

use crate::error::check_limit;
use crate::{AssetError, Result};

/// Hands a file of at most `limit` bytes to `interpret`, and names the file in any error.
pub(crate) fn load<T>(path: &Path, limit: u64, interpret: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
    let read = || {
        check_limit("bytes", fs::metadata(path)?.len(), limit)?;
        interpret(fs::read(path)?)
    };
    read().map_err(|cause| AssetError::InFile { path: path.into(), cause: Box::new(cause) })
}
