package ptahydb.sandbox.scheme;

import static tech.ydb.proto.StatusCodesProtos.StatusIds.StatusCode.BAD_REQUEST;

import java.util.Locale;
import java.util.stream.Stream;
import ptahydb.sandbox.core.Failure;

/** YDB's access rights, named by their YQL keywords. A phrase precedes any that it starts with. */
public enum Permission {
  CONNECT("database.connect"),
  CREATE_DIRECTORY("granular.create_directory"),
  CREATE_TABLE("granular.create_table"),
  CREATE_QUEUE("granular.create_queue"),
  CREATE("database.create"),
  DROP("database.drop"),
  SELECT_ROW("granular.select_row"),
  SELECT_ATTRIBUTES("granular.read_attributes"),
  SELECT_TABLES("tables.read"),
  SELECT("generic.read"),
  UPDATE_ROW("granular.update_row"),
  ERASE_ROW("granular.erase_row"),
  MODIFY_ATTRIBUTES("granular.write_attributes"),
  MODIFY_TABLES("tables.modify"),
  REMOVE_SCHEMA("granular.remove_schema"),
  DESCRIBE_SCHEMA("granular.describe_schema"),
  ALTER_SCHEMA("granular.alter_schema"),
  GRANT("access.grant"),
  INSERT("generic.write"),
  LIST("generic.list"),
  USE_LEGACY("generic.use_legacy"),
  USE("generic.use"),
  MANAGE("generic.manage"),
  FULL_LEGACY("generic.full_legacy"),
  FULL("generic.full");

  private final String fullName;

  Permission(String name) {
    fullName = "ydb." + name;
  }

  /** A full name counts only in lower case, and the short one in any. */
  public static Permission named(String name) {
    return Stream.of(values())
        .filter(
            one -> one.fullName.equals(name) || one.name().equals(name.toUpperCase(Locale.ROOT)))
        .findAny()
        .orElseThrow(() -> new Failure(BAD_REQUEST, "Unknown permission name: " + name));
  }

  public String fullName() {
    return fullName;
  }

  public String keywords() {
    return name().replace('_', ' ');
  }

  public boolean describes() {
    return switch (this) {
      case DESCRIBE_SCHEMA, LIST, SELECT, USE_LEGACY, USE, FULL_LEGACY, FULL -> true;
      default -> false;
    };
  }

  boolean changesObjects() {
    return switch (this) {
      case ALTER_SCHEMA, REMOVE_SCHEMA, INSERT, USE_LEGACY, USE, FULL_LEGACY, FULL -> true;
      default -> false;
    };
  }

  boolean readsRows() {
    return switch (this) {
      case SELECT_ROW, SELECT_TABLES, SELECT, USE_LEGACY, USE, FULL_LEGACY, FULL -> true;
      default -> false;
    };
  }
}
