package ptahydb.kernel.model;

import java.util.Locale;
import ptahydb.kernel.yql.Yql;

/** A setting that YDB keeps as text, under a name in upper case that the spec does not list. */
public record Option(String name, String value) {

  public String yql() {
    return (name.contains(".") ? Yql.name(name.toLowerCase(Locale.ROOT)) : name)
        + " = "
        + Yql.text(value);
  }
}
