package dev.belljar.gc;

/** The tables and spaces that make up one heap, for the classes that walk it. */
record HeapParts(ShapeTable shapes, MarkBits marks, CardTable cards, PageSpace pages, CellSpace cells) {}
