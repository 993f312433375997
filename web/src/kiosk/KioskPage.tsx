export default function KioskPage() {
  return <h1>Kiosk</h1>;
}
