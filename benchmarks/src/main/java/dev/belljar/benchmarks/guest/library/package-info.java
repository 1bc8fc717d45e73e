/** Programs that spend their time in the class library, some of it where HotSpot has hand-written machine code. */
@NullMarked
package dev.belljar.benchmarks.guest.library;

import org.jspecify.annotations.NullMarked;
