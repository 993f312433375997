export default function BooksPage() {
  return null;
}
