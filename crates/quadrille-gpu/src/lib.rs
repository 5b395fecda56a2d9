//! Quadrille's gpu layer.
