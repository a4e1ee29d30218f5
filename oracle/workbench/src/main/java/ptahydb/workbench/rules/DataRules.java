package ptahydb.workbench.rules;

import ptahydb.wire.DataKind;
import ptahydb.wire.DataValue;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The typed columns and the values of rows. */
final class DataRules {
  static final int MAX_ROWS = 10_000;

  private DataRules() {}

  static void table(Field table) {
    table.all(Syntax.TEXT, "name").optional(Syntax.TEXT, "schema").at("kind").is("table");
  }

  /** A page that says whether it is the last. */
  static void page(Field page, Field request) {
    page.atMost((int) request.number("max_rows"), "rows")
        .optional(Syntax.LONG_TEXT, "next_page_token")
        .must(
            page.has("complete") != page.has("next_page_token"),
            "must be complete or have a next page token");
  }

  /** In the years 1 to 9999. */
  static void time(Field time, String seconds, String nanos) {
    time.between(-62_135_596_800L, 253_402_300_799L, seconds).between(0, 999_999_999, nanos);
  }

  static void column(Field column) {
    column.must(column.has("type") == column.has("kind"), "must have a type and a kind or neither");
    if (column.at("kind").holds(DataKind.DATA_KIND_NATIVE)) {
      column.all(Syntax.LINE, "native_type");
    } else {
      column.absent("unless the column is native", "native_type");
    }
  }

  /** A value of a column. Each kind is named after the field that holds its values. */
  static void cell(Field value, Field column) {
    value(value);
    if (column.has("kind") && !value.has("null")) {
      String held = value.as(DataValue.class).getValueCase().name().replace("_VALUE", "");
      value.must(
          column.at("kind").holds(DataKind.valueOf("DATA_KIND_" + held))
              && value.text("native_value.type").equals(column.text("native_type")),
          "must be of its column's kind");
    }
  }

  static void value(Field value) {
    switch (value.as(DataValue.class).getValueCase()) {
      case VALUE_NOT_SET -> throw value.violation("must hold a value or null");
      case JSON_VALUE -> json(value.at("json_value"));
      case DECIMAL_VALUE -> decimal(value.at("decimal_value"));
      case TIMESTAMP_VALUE -> value.between(0, 999_999_999, "timestamp_value.nanos");
      case NATIVE_VALUE -> value.all(Syntax.LINE, "native_value.type");
      default -> {}
    }
  }

  private static void json(Field text) {
    try {
      text.must(!JsonMapper.shared().readTree(text.text()).isMissingNode(), "must be JSON");
    } catch (JacksonException _) {
      throw text.violation("must be JSON");
    }
  }

  private static void decimal(Field decimal) {
    String digits = decimal.all(Syntax.DIGITS, "digits").text("digits").replaceFirst("-?0*", "");
    long precision = decimal.number("precision");
    decimal.must(
        precision == 0 || Math.max(digits.length(), decimal.number("scale")) <= precision,
        "must fit its precision");
  }
}
