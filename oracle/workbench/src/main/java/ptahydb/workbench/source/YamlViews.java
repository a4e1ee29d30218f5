package ptahydb.workbench.source;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import ptahydb.wire.SQLView;
import ptahydb.workbench.schema.Key;

/**
 * The {@code views} of a YAML schema. A view has no schema key: its name may be {@code
 * schema.name}.
 */
final class YamlViews {

  private static final String PART = "(\"(?:[^\"]|\"\")++\"|[^.\"]++)";
  private static final Pattern QUALIFIED = Pattern.compile("(?:" + PART + "\\.)?" + PART);

  private YamlViews() {}

  static List<SQLView> read(YamlEntry root) {
    return YamlTables.sorted(root, "views").map(YamlViews::view).toList();
  }

  /** The object that a name such as {@code shop.orders} or {@code "v1.2".orders} stands for. */
  static Key qualified(String kind, String name) {
    Matcher parts = QUALIFIED.matcher(name);
    return parts.matches()
        ? Key.object(
            kind,
            unquoted(Objects.requireNonNullElse(parts.group(1), "")),
            unquoted(parts.group(2)))
        : Key.object(kind, "", name);
  }

  private static String unquoted(String part) {
    return part.startsWith("\"")
        ? part.substring(1, part.length() - 1).replace("\"\"", "\"")
        : part;
  }

  private static SQLView view(YamlEntry entry) {
    Key key = qualified(Key.VIEW, entry.name());
    SQLView view =
        SQLView.newBuilder()
            .setSchema(key.schema())
            .setName(key.name())
            .setBody(entry.text("body"))
            .setWithCheck(entry.flag("with_check", false))
            .setComment(entry.text("comment"))
            .build();
    if (view.getBody().isBlank()) {
      throw entry.error(key + " needs a body");
    }
    entry.take("struct_name");
    entry.finish(key.toString(), Set.of());
    return view;
  }
}
