package ptahydb.workbench;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Reads the files an operator names. */
public final class TextFiles {

  public static final String BYTE_ORDER_MARK = "\uFEFF";

  /** No larger text fits in a message to the provider. */
  public static final int MAX_MEBIBYTES = 64;

  private TextFiles() {}

  /** The exact text, since positions count the file's own bytes. */
  public static String read(Path file) {
    try {
      if (Files.size(file) > MAX_MEBIBYTES << 20) {
        throw new Failure("%s is larger than %d MiB; split it", file, MAX_MEBIBYTES);
      }
      return Files.readString(file);
    } catch (NoSuchFileException e) {
      throw new Failure(e, "%s: no such file", file);
    } catch (AccessDeniedException e) {
      throw new Failure(e, "%s: permission denied", file);
    } catch (CharacterCodingException e) {
      throw new Failure(e, "%s is not UTF-8 text; save it as UTF-8", file);
    } catch (IOException e) {
      throw new Failure(e, "cannot read %s: %s", file, e);
    }
  }

  /** The .sql files of a directory down to a depth, in order of path. */
  public static List<Path> sqlFiles(Path directory, int depth) {
    try (Stream<Path> files = Files.walk(directory, depth, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> Files.isRegularFile(file) && file.toString().endsWith(".sql"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new Failure(e, "cannot list %s: %s", directory, e);
    }
  }

  public static String withoutByteOrderMark(String text) {
    return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
  }
}
