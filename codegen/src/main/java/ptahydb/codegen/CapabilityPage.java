package ptahydb.codegen;

import static ptahydb.codegen.Markdown.code;
import static ptahydb.codegen.Markdown.codes;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes the manual's page of release lines, capabilities and feature flags. */
record CapabilityPage(Spec spec) {
  String text() {
    List<SpecNode> fixed = spec.capabilities().stream().filter(it -> !varies(it)).toList();
    return """
    <!-- Generated from spec/release-lines.yaml, capabilities.yaml and feature-flags.yaml. Edit the spec, not this file. -->
    # Capabilities by release line

    A session takes the line of its server, and an offline command that of `--server-version` or else the newest. What needs a
    capability that the target lacks is refused, with the capability's name and its flags.

    ## Release lines

    %s
    ## What depends on the line or on a flag

    A ✓ is a capability under the line's default flags. With [`monitoring=`](connecting.md#feature-flags) in the address, the
    cluster's own flags decide instead; a capability with two flags needs both.

    %s
    ## On every line

    %s.

    ## On no line

    Most of these are Ptah's names for what other engines have.

    %s.
    """
        .formatted(
            lineTable(),
            capabilityTable(),
            codes(fixed.stream().filter(it -> it.find("since").isPresent()).map(SpecNode::key)),
            codes(fixed.stream().filter(it -> it.find("since").isEmpty()).map(SpecNode::key)));
  }

  private String lineTable() {
    return Markdown.table(
        List.of("Line", "Support", "Why", "Image", "Note"),
        spec.file("release-lines").children().stream()
            .map(line ->
                List.of(
                    line.text("line"),
                    code(line.text("support")),
                    line.text("unprobed"),
                    code(line.text("image")),
                    line.text("note"))));
  }

  private String capabilityTable() {
    return Markdown.table(
        row("Capability", spec.lines().stream(), "Feature flags"),
        spec.capabilities().stream()
            .filter(this::varies)
            .map(capability ->
                row(
                    code(capability.key()),
                    spec.lines().stream().map(line -> spec.has(line, capability) ? "✓" : ""),
                    codes(spec.flags(capability).stream()))));
  }

  private boolean varies(SpecNode capability) {
    return !spec.flags(capability).isEmpty()
        || spec.lines().stream().map(line -> spec.has(line, capability)).distinct().count() > 1;
  }

  private static List<String> row(String first, Stream<String> ofLines, String last) {
    List<String> cells = new ArrayList<>(List.of(first));
    ofLines.forEach(cells::add);
    cells.add(last);
    return cells;
  }
}
