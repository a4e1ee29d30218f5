package ptahydb.database.connection;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tech.ydb.proto.ValueProtos.ResultSet;

/**
 * The parts of a result that memory should not hold, written and then read once. Only its user can
 * open the file, which on Unix loses its name before it gets a byte.
 */
final class Spool implements AutoCloseable {
  private final SeekableByteChannel file;
  private @Nullable InputStream reading;

  Spool() throws IOException {
    file =
        Files.newByteChannel(
            Files.createTempFile("ptah-ydb-", ".rows"), READ, WRITE, DELETE_ON_CLOSE);
  }

  void write(ResultSet part) throws IOException {
    part.writeDelimitedTo(Channels.newOutputStream(file));
  }

  Optional<ResultSet> read() throws IOException {
    if (reading == null) {
      reading = new BufferedInputStream(Channels.newInputStream(file.position(0)));
    }
    return Optional.ofNullable(ResultSet.parseDelimitedFrom(reading));
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException _) {
      // Nothing in it is needed any more.
    }
  }
}
