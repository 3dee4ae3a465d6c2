import type { Text } from "../../wasm.ts";

/** Written for this example: three topics in each of five languages, so that topic does not give language away. */
const PASSAGES: Record<string, string[]> = {
  English: [
    "The train leaves the station early in the morning, and most of the people on it are still half asleep. They look out of the window at the fields and think about the work that is waiting for them in the city.",
    "When the bread has risen, put it in a hot oven and leave it there for half an hour. It is ready when the crust is brown and the whole kitchen smells of it. Let it cool before you cut the first slice.",
    "In the autumn the children go into the forest with their grandmother to look for mushrooms. She knows which of them are good to eat, and she tells the same stories every year on the way home.",
  ],
  Swedish: [
    "Tåget lämnar stationen tidigt på morgonen, och de flesta som åker med det är fortfarande trötta. De tittar ut genom fönstret på åkrarna och tänker på arbetet som väntar på dem i staden.",
    "När brödet har jäst ställer du in det i en varm ugn och låter det stå där i en halvtimme. Det är färdigt när skorpan är brun och det doftar i hela köket. Låt det svalna innan du skär den första skivan.",
    "På hösten går barnen ut i skogen med sin mormor för att leta efter svamp. Hon vet vilka som är goda att äta, och hon berättar samma historier varje år när de är på väg hem.",
  ],
  German: [
    "Der Zug verlässt den Bahnhof früh am Morgen, und die meisten Leute darin schlafen noch halb. Sie schauen aus dem Fenster auf die Felder und denken an die Arbeit, die in der Stadt auf sie wartet.",
    "Wenn das Brot aufgegangen ist, schiebt man es in den heißen Ofen und lässt es eine halbe Stunde darin. Es ist fertig, wenn die Kruste braun ist und die ganze Küche danach riecht. Vor dem Schneiden muss es abkühlen.",
    "Im Herbst gehen die Kinder mit ihrer Großmutter in den Wald, um Pilze zu suchen. Sie weiß, welche man essen kann, und auf dem Heimweg erzählt sie jedes Jahr die gleichen Geschichten.",
  ],
  Italian: [
    "Il treno parte dalla stazione la mattina presto, e quasi tutti i passeggeri sono ancora mezzo addormentati. Guardano i campi dal finestrino e pensano al lavoro che li aspetta in città.",
    "Quando il pane è lievitato, mettilo nel forno caldo e lascialo cuocere per mezz'ora. È pronto quando la crosta è dorata e tutta la cucina ne profuma. Lascialo raffreddare prima di tagliare la prima fetta.",
    "In autunno i bambini vanno nel bosco con la nonna a cercare i funghi. Lei sa quali sono buoni da mangiare, e ogni anno racconta le stesse storie sulla strada di casa.",
  ],
  Spanish: [
    "El tren sale de la estación muy temprano por la mañana, y casi todos los viajeros siguen medio dormidos. Miran los campos por la ventana y piensan en el trabajo que los espera en la ciudad.",
    "Cuando el pan haya subido, mételo en el horno caliente y déjalo allí durante media hora. Está listo cuando la corteza está dorada y toda la cocina huele a pan. Deja que se enfríe antes de cortar la primera rebanada.",
    "En otoño los niños van al bosque con su abuela para buscar setas. Ella sabe cuáles son buenas para comer, y todos los años cuenta las mismas historias en el camino de vuelta a casa.",
  ],
};

export const LANGUAGES: Text[] = [
  ...Object.entries(PASSAGES).flatMap(([language, passages]) =>
    passages.map((body, index) => ({ name: `${language.slice(0, 3)} ${index + 1}`, class: language, body })),
  ),
  {
    name: "Mystery",
    class: "",
    body: "Det regnade hela natten, och på morgonen stod det vatten på vägen som går ner till sjön. Ingen av oss hade tagit med sig stövlar.",
  },
];
