use crate::builder::Builder;
use crate::canvas::FrameData;
use crate::pool::Pool;
use crate::textures::Textures;

/// What recording passes takes.
pub(crate) struct Studio<'a> {
    pub textures: &'a mut Textures,
    pub builder: &'a mut Builder,
    pub data: &'a mut FrameData,
    pub pool: &'a mut Pool,
}
