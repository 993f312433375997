export default function HomePage() {
  return <h1>Goodfellow</h1>;
}
