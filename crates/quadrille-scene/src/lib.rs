//! Quadrille's scene layer.
