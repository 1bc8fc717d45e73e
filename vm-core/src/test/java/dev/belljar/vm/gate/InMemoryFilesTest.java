package dev.belljar.vm.gate;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import dev.belljar.vm.gate.files.FileNames;
import dev.belljar.vm.gate.files.FileStatus;
import dev.belljar.vm.gate.files.HostFiles;
import dev.belljar.vm.gate.files.OpenFile;
import dev.belljar.vm.gate.policy.DeniedException;
import dev.belljar.vm.gate.policy.Grants;
import dev.belljar.vm.gate.policy.JdkFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystem;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class InMemoryFilesTest {
    @ParameterizedTest
    @ValueSource(strings = {"basic", "unix"})
    void filesLiveAndAreGrantedInTheGuestsOwnFileSystem(String view) throws IOException {
        try (FileSystem memory = Jimfs.newFileSystem(
                        Configuration.unix().toBuilder().setAttributeViews(view).build());
                HostGate gate = HostGate.builder(Grants.builder()
                                .allowRead(memory.getPath("/work"))
                                .allowWrite(memory.getPath("/work"))
                                .build())
                        .fileSystem(memory)
                        .build()) {
            FileNames names = gate.names();
            HostFiles files = gate.files();
            OpenFile file = files.openFile(names.locate("first"), Set.of(READ, WRITE, CREATE_NEW), 0600);
            file.writeFully(ByteBuffer.wrap(new byte[3]));
            file.resize(7);
            assertThat(file.tryLock(0, 1, false)).isTrue();
            assertThat(file.path()).isEqualTo(memory.getPath("/work/first"));
            assertThatThrownBy(() -> gate.mappings().map(file, FileChannel.MapMode.READ_ONLY, 0, 1))
                    .hasMessage("This file system cannot map files");
            file.release();

            files.rename(names.locate("first"), names.locate("second"));
            files.createSymbolicLink(names.locate("link"), NativeText.encode("second"));
            assertThat(gate.attributes().status(names.locate("link"), true))
                    .isEqualTo(gate.attributes().status(names.locate("second"), true))
                    .returns(7L, FileStatus::size);
            assertThat(files.list(names.locate("."))).containsExactlyInAnyOrder("second", "link");
            assertThat(files.canonicalPath(names.locate("link"))).hasToString("/work/second");
            assertThatThrownBy(() -> files.list(names.locate(".."))).isInstanceOf(DeniedException.class);
            assertThat(files.readAll(names.locate(JdkFiles.home() + "/release")))
                    .isNotEmpty();
        }
    }
}
