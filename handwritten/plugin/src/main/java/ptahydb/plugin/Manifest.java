package ptahydb.plugin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import ptahydb.generated.Identity;

/** The file Ptah's {@code --provider-config} reads. It is indented, since people add to it. */
final class Manifest {
  private static final int FORMAT_VERSION = 2;

  private Manifest() {}

  static String selecting(Path executable) throws IOException, NoSuchAlgorithmException {
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(executable));
    return IndentedJson.of(json -> {
      json.writeStartObject().writeNumberProperty("format_version", FORMAT_VERSION);
      json.writeArrayPropertyStart("providers").writeStartObject();
      json.writeStringProperty("executable", executable.toString());
      json.writeStringProperty("sha256", HexFormat.of().formatHex(digest));
      json.writeStringProperty("provider_id", Identity.ID);
      json.writeArrayPropertyStart("engines").writeStartObject();
      json.writeStringProperty("id", Identity.ENGINE).writeArrayPropertyStart("aliases");
      Identity.ALIASES.forEach(json::writeString);
      json.writeEndArray().writeEndObject().writeEndArray();
      json.writeArrayPropertyStart("environment").writeEndArray();
      json.writeEndObject().writeEndArray().writeEndObject();
    });
  }
}
