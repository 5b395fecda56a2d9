const DIMENSIONS = 4;
#include cells
