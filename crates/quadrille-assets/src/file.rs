use std::fs;
use std::path::Path;

use crate::error::check_limit;
use crate::{AssetError, Result};

/// Hands a file of at most `limit` bytes to `interpret`, and names the file in any error.
pub(crate) fn load<T>(path: &Path, limit: u64, interpret: impl FnOnce(Vec<u8>) -> Result<T>) -> Result<T> {
    read(path, limit)
        .and_then(interpret)
        .map_err(|cause| AssetError::InFile { path: path.into(), cause: Box::new(cause) })
}

pub(crate) fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    // A device or a pipe has no length to check, and may never end.
    if !metadata.is_file() {
        return Err(std::io::Error::other("it is not a file").into());
    }
    check_limit("bytes", metadata.len(), limit)?;
    Ok(fs::read(path)?)
}
