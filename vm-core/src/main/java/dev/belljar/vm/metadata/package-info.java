/** The method area: loaded classes, their members, and the off-heap records that running code reads. */
@NullMarked
package dev.belljar.vm.metadata;

import org.jspecify.annotations.NullMarked;
