/** Makes a graph from register code and its profiles, inlining and folding as it goes. */
@NullMarked
package dev.belljar.jit.build;

import org.jspecify.annotations.NullMarked;
