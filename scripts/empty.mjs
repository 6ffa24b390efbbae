// Stands in for Ink's optional devtools, which are never loaded.
export default {};
