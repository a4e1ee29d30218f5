package ptahydb.workbench.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.nio.file.Path;
import java.util.Base64;
import ptahydb.workbench.TextFiles;

/** One migration file, as it was saved. */
public record Script(Path file, String text) {

  static Script read(Path file) {
    return new Script(file, TextFiles.read(file));
  }

  /** What the provider reads. */
  public String body() {
    return TextFiles.withoutByteOrderMark(text);
  }

  /** What a revision records of the file. */
  String checksum() {
    return Hashing.sha256().hashString(text, UTF_8).toString();
  }

  /** A digest in the form that Ptah took from Atlas. */
  public static String digest(String text) {
    return "h1:"
        + Base64.getEncoder().encodeToString(Hashing.sha256().hashString(text, UTF_8).asBytes());
  }
}
