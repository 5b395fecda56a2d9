const DIMENSIONS = 2;
#include cells
