package ptahydb.plugin;

import java.io.StringWriter;
import java.util.function.Consumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/** JSON that people read too. */
public final class IndentedJson extends ObjectWriteContext.Base {
  private IndentedJson() {}

  public static String of(Consumer<JsonGenerator> content) {
    var text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(new IndentedJson(), text)) {
      content.accept(json);
    }
    return text.toString();
  }

  @Override
  public PrettyPrinter getPrettyPrinter() {
    var separators =
        Separators.createDefaultInstance()
            .withObjectNameValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    return new DefaultPrettyPrinter(separators).withArrayIndenter(new DefaultIndenter());
  }
}
