//! Quadrille's assets layer.
