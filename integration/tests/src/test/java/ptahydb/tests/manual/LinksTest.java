package ptahydb.tests.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.Project;

class LinksTest {
  @Test
  void everyRelativeLinkFindsItsFileAndItsHeading() throws IOException {
    assertThat(
            Page.all().stream()
                .flatMap(page ->
                    page.relativeLinks().stream()
                        .filter(link -> !leadsSomewhere(page, link))
                        .map(link -> page.name() + " -> " + link)))
        .isEmpty();
  }

  @Test
  void theReadmeLinksEveryPage() throws IOException {
    assertThat(Page.of(Project.ROOT.resolve("README.md")).relativeLinks())
        .containsAll(
            Page.all().stream().map(Page::name).filter(name -> name.startsWith("docs")).toList());
  }

  private static boolean leadsSomewhere(Page page, String link) {
    String[] parts = link.split("#", 2);
    Path target = parts[0].isEmpty() ? page.file() : page.file().resolveSibling(parts[0]);
    return Files.exists(target)
        && (parts.length == 1 || Page.of(target).anchors().contains(parts[1]));
  }
}
