// Package ballast keeps the garbage collector from running after every few megabytes, as it would with so small a live heap.
// It imports nothing, so it starts before the libraries do, and spares two collections as they fill their tables.
package ballast

// Memory is never touched. It makes the collector wait, and unlike GOGC does not multiply a large heap.
var Memory = make([]byte, 32<<20)
