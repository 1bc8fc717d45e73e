/** The guest's files: names, open files and directories, mappings and watches. */
@NullMarked
package dev.belljar.vm.gate.files;

import org.jspecify.annotations.NullMarked;
