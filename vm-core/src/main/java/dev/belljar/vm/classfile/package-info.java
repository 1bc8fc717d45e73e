/**
 * Reads class files (JVMS 4) and knows nothing of the VM. Names are in internal form, such as {@code java/lang/String}.
 * A parsed file is a view of its bytes, decoded on demand, and any thread may use it.
 */
@NullMarked
package dev.belljar.vm.classfile;

import org.jspecify.annotations.NullMarked;
