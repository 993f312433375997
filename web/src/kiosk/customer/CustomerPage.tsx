export { default } from "../KioskPage";
