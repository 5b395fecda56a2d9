const DIMENSIONS = 3;
#include cells
