/** Class loaders, their namespaces and modules, and the making of a class from its file. */
@NullMarked
package dev.belljar.vm.loading;

import org.jspecify.annotations.NullMarked;
