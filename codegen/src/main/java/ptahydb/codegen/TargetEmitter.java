package ptahydb.codegen;

import static ptahydb.codegen.Java.STRING;
import static ptahydb.codegen.Java.column;
import static ptahydb.codegen.Java.listOf;
import static ptahydb.codegen.Java.strings;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Emits what a target can do: capabilities, the flags that decide them, and release lines. */
final class TargetEmitter {
  private static final ClassName CAPABILITY = Java.generated("Capability");

  private TargetEmitter() {}

  static void emit(Spec spec, Output out) {
    capabilities(spec, out);
    flags(spec, out);
    releaseLines(spec, out);
  }

  static CodeBlock capability(SpecNode capability) {
    return CodeBlock.of("$T.$L", CAPABILITY, Java.constantName(capability.key()));
  }

  private static void capabilities(Spec spec, Output out) {
    ClassName statedIn = CAPABILITY.nestedClass("StatedIn");
    var groups =
        TypeSpec.enumBuilder(statedIn)
            .addModifiers(Modifier.PUBLIC)
            .addJavadoc("Who states a capability to the host; see spec/capabilities.yaml.");
    var table =
        Java.table(
                "Capability",
                "What a target can do, with the feature flags that must all be on for it.",
                column(STRING, "key"),
                column(statedIn, "statedIn"),
                column(listOf(STRING), "flags"))
            .addSuperinterface(ClassName.get("ptahydb.kernel", "Requirement"));
    var seen = new HashSet<String>();
    for (SpecNode group : spec.file("capabilities").children()) {
      groups.addEnumConstant(Java.constantName(group.key()));
      for (SpecNode capability : group.children()) {
        if (!seen.add(capability.key())) {
          throw capability.error(capability.key() + " is in two groups", "Keep one of them.");
        }
        Java.row(
            table,
            capability.key(),
            "$S, $T.$L, $L",
            capability.key(),
            statedIn,
            Java.constantName(group.key()),
            strings(spec.flags(capability)));
      }
    }
    out.add(table.addType(groups.build()));
  }

  private static void flags(Spec spec, Output out) {
    var table =
        Java.table(
            "FeatureFlag",
            "YDB's feature flags, each with its own capability and the words YDB refuses with.",
            column(STRING, "key"),
            column(CAPABILITY, "capability"),
            column(listOf(STRING), "refusals"));
    for (SpecNode flag : spec.file("feature-flags").children()) {
      List<SpecNode> decided =
          flag.get("decides").children().stream().map(spec::capability).toList();
      Java.row(
          table,
          flag.key(),
          "$S, $L, $L",
          flag.key(),
          capability(decided.getFirst()),
          strings(flag.texts("refusals")));
    }
    out.add(table);
  }

  private static void releaseLines(Spec spec, Output out) {
    ClassName support = ClassName.get("ptahydb.wire", "ReleaseLine", "Support");
    var table =
        Java.table(
            "ReleaseLine",
            "YDB's release lines, newest first, with what each can do under its default flags.",
            column(STRING, "line"),
            column(STRING, "label"),
            column(support, "support"),
            column(STRING, "image"),
            column(STRING, "unprobed"),
            column(STRING, "note"),
            column(listOf(CAPABILITY), "capabilities"));
    List<SpecNode> lines = spec.file("release-lines").children();
    for (int age = 0; age < lines.size(); age++) {
      SpecNode line = lines.get(age);
      if (age > 0 && Arrays.compare(numbers(lines.get(age - 1)), numbers(line)) <= 0) {
        throw line.error("the line is out of order", "List each line once, newest first.");
      }
      if (line.text("support").equals("best_effort") != line.find("unprobed").isPresent()) {
        throw line.error(
            "support and unprobed disagree", "State unprobed exactly for a best_effort line.");
      }
      Java.row(
          table,
          "YDB_" + line.text("line"),
          "$S, $S, $T.$L, $S, $S, $S,$W$L",
          line.text("line"),
          label(line),
          support,
          Java.constantName(line.text("support")),
          line.text("image"),
          line.text("unprobed"),
          line.text("note"),
          Java.list(
              spec.capabilities().stream()
                  .filter(capability -> spec.has(line.text("line"), capability))
                  .map(TargetEmitter::capability)));
    }
    for (SpecNode capability : spec.capabilities()) {
      if (capability.find("since").isPresent()
          && !spec.lines().contains(capability.text("since"))) {
        throw capability
            .get("since")
            .error("there is no such release line", "Name one of spec/release-lines.yaml.");
      }
    }
    out.add(table);
  }

  static String label(SpecNode line) {
    return "YDB " + line.text("line");
  }

  private static int[] numbers(SpecNode line) {
    return Arrays.stream(line.text("line").split("\\.", -1)).mapToInt(Integer::parseInt).toArray();
  }
}
