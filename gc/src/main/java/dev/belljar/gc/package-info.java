/**
 * The guest heap: a generational, non-moving mark-sweep collector over raw memory. It knows the shapes of objects and
 * nothing of classes. {@link dev.belljar.gc.Heap} is the way in.
 */
@NullMarked
package dev.belljar.gc;

import org.jspecify.annotations.NullMarked;
