export { GET } from "../../poppy/[...path]/route";
