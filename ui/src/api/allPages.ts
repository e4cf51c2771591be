const LARGEST_PAGE = 1000;

/** Reads a paged list to its end. For lists that stay short, such as one card's comments. */
export async function allPages<Page extends { nextCursor?: string }>(
  read: (paging: { cursor?: string; limit: number }) => Promise<Page>,
): Promise<Page[]> {
  const pages: Page[] = [];
  do {
    pages.push(await read({ cursor: pages.at(-1)?.nextCursor, limit: LARGEST_PAGE }));
  } while (pages.at(-1)?.nextCursor);
  return pages;
}
