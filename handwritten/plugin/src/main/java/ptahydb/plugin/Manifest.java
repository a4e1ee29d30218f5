package ptahydb.plugin;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import ptahydb.generated.Identity;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** The file Ptah's {@code --provider-config} reads. It is indented, since people add to it. */
final class Manifest {
  private static final int FORMAT_VERSION = 2;

  private Manifest() {}

  static String selecting(Path executable) throws IOException, NoSuchAlgorithmException {
    byte[] digest = MessageDigest.getInstance("SHA-256").digest(Files.readAllBytes(executable));
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(new Indented(), text)) {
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
    }
    return text.toString();
  }

  private static final class Indented extends ObjectWriteContext.Base {
    @Override
    public PrettyPrinter getPrettyPrinter() {
      var separators =
          Separators.createDefaultInstance()
              .withObjectNameValueSpacing(Separators.Spacing.AFTER)
              .withArrayEmptySeparator("");
      return new DefaultPrettyPrinter(separators).withArrayIndenter(new DefaultIndenter());
    }
  }
}
